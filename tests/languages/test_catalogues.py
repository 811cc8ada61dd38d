import re

import polib
import pytest

from pipeline.models import Run
from pipeline.runs.queue import NO_WORKER
from training.catalogues import PACKAGES, ROOT, TRANSLATED, Message, catalogue, faults, source_messages


@pytest.mark.parametrize("code", TRANSLATED)
def test_all_the_site_s_text_is_translated(code):
    assert list(faults(catalogue(code))) == [], "Run `python -m training.catalogues`."


@pytest.mark.parametrize(("code", "words"), [("de", "Anmelden"), ("es", "Iniciar sesión"), ("fr", "Se connecter")])
def test_pages_follow_the_browser_s_language(library, client, code, words):
    assert words in client.get("/", headers={"Accept-Language": code}).text


def test_text_is_found_in_templates_in_reasons_and_in_headings():
    expected = {
        Message("Sign out"),
        Message("Exclude {label}"),
        Message("It means “{word}”."),
        Message("Birds", context="heading"),
    }
    assert expected <= set(source_messages())


def unmarked_words(source):
    left_out = (
        r"{% blocktranslate.*?{% endblocktranslate %}|{% block main_class %}[\w -]*|{#.*?#}"
        r'|<(code|kbd)>.*?</\1>|<p [^>]*lang="en">.*?</p>|aria-current="\w+"'
    )
    markup = re.sub(r"{%.*?%}|{{.*?}}", " ", re.sub(left_out, "", source, flags=re.S), flags=re.S)
    shown = [
        *re.findall(r'(?:aria-label|title|placeholder|alt|confirm)="([^"]*)"', markup),
        *re.split("<[^>]*>", markup),
    ]
    names = {"ClassTag", "WordNet", "Wikipedia", "API", "Dmin", "Umin"}
    return [word for word in re.findall(r"[A-Za-z]{2,}", " ".join(shown)) if word not in names]


def test_no_template_has_text_that_is_not_marked_for_translation():
    assert unmarked_words('<a title="Go on" href="{{ url }}">{% translate "Next" %} page</a>') == ["Go", "on", "page"]
    templates = [path for package in PACKAGES for path in (ROOT / package).rglob("*.html")]
    assert len(templates) > 50
    assert {path.name: words for path in templates if (words := unmarked_words(path.read_text()))} == {}


def test_a_missing_translation_and_a_lost_gap_are_faults():
    entries = [polib.POEntry(msgid="Save"), polib.POEntry(msgid="{count} left", msgstr="{anzahl} übrig")]
    assert list(faults(entries)) == ["missing: Save", "wrong gaps: {count} left"]


def test_the_cause_of_a_failed_run_is_worded_when_it_is_shown(library, client, admin):
    run = Run.objects.create(kind=Run.Kind.TRAIN, status=Run.Status.FAILED, error=NO_WORKER)
    client.force_login(admin)
    assert (
        "Aucun worker ne tourne. Lancez" in client.get(f"/admin/runs/{run.pk}/", headers={"Accept-Language": "fr"}).text
    )
