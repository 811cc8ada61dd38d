import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.wikipedia.wikitext import ARTICLE, CATEGORY, Site, anchor_of, parse, redirect_of, title_of, transcluded

ENGLISH = Site("en", {})
ITALIAN = Site("it", {"categoria": 14, "discussioni utente": 3})
MARKS = [
    "[[",
    "]]",
    "{{",
    "}}",
    "{{{",
    "|",
    ":",
    "#",
    "<!--",
    "-->",
    "<nowiki>",
    "</nowiki>",
    "Category:",
    "a",
    " ",
    "&",
]
soup = st.lists(st.sampled_from(MARKS) | st.text(max_size=3), max_size=40).map("".join)


def links(text, site=ENGLISH):
    return [(title_of(link[0]), anchor_of(link)) for link in parse(text, site).links]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[dog]]s bark", [("Dog", "dogs")]),
        ("[[new_York  City#Parks|''NYC'']]", [("New York City", "NYC")]),
        ("[[Mission: Impossible]]", [("Mission: Impossible", "Mission: Impossible")]),
        ("[[AT&amp;T]]", [("AT&T", "AT&T")]),
        ("[[File:a.jpg|thumb|A [[cat]] asleep]]", [("Cat", "cat")]),
        ("<!-- [[a]] --> <nowiki>[[b]]</nowiki> <NOWIKI>[[c]]</nowiki > [<nowiki>x</nowiki>[d]]", []),
        ("<nowiki/>[[a]] <nowiki>[[b]] <!-- [[c]]", [("A", "a"), ("B", "b")]),
        ("[[:Category:Dogs]] [[wikt:dog]] [[User talk:Ann]] [[de:Hund]]", []),
    ],
)
def test_links(text, expected):
    assert links(text) == expected


def test_categories_have_local_and_english_names():
    markup = parse("[[categoria:cani|C]] [[Category: Gatti]] [[:Categoria:Topi]] [[en:Dog]] [[:fr:Chien]]", ITALIAN)
    assert (markup.categories, markup.translations, markup.links) == (["Cani", "Gatti"], {"en": "Dog"}, [])
    assert ITALIAN.split("Categoria:Cani") == (CATEGORY, "Cani")
    assert ENGLISH.split("Categoria:Cani") == (ARTICLE, "Categoria:Cani")


def test_templates_are_not_parameters_or_parser_functions():
    text = "{{infobox_river\n|a={{convert|1}} {{{b}}} }} {{#if:x|y}} {{DEFAULTSORT:z}} {{Template:Stub<!-- c -->}}"
    assert parse(text, ENGLISH).templates == ["Convert", "Infobox river", "Stub"]


def test_redirects_and_what_a_template_passes_on():
    assert redirect_of(" #Redirect: [[Dog|x]]") == "Dog"
    assert redirect_of("See #REDIRECT [[Dog]]") == ""
    assert transcluded("{{a}}<noinclude>{{doc}}</noinclude>{{b}}") == "{{a}}{{b}}"


@given(soup)
def test_any_text_gives_clean_names(text):
    markup = parse(text, ENGLISH)
    assert all(name and name == name.strip() for name in markup.categories + markup.templates)


@given(soup.filter(lambda text: "-->" not in text + "--"))
def test_a_comment_hides_whatever_it_holds(text):
    assert parse(f"[[a]]<!--{text}-->{{{{b}}}}", ENGLISH) == parse("[[a]]{{b}}", ENGLISH)


def test_the_largest_hostile_pages_do_not_hang():
    """Pages hold up to 2 MB. In linear time each takes a fraction of a second, and in quadratic time hours."""
    units = ["[[a", "[[a|", "{{a", "{", "<nowiki>", "<pre ", "<!--", "<noinclude>", " ", "<math></math "]
    code = (
        "from pipeline.wikipedia.wikitext import *\n"
        f"for unit in {units}:\n"
        "    for text in (unit * (500_000 // len(unit)), unit + 'a' * 2_000_000):\n"
        "        parse(transcluded(text), Site('en', {})), redirect_of(text)"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=120).returncode == 0
