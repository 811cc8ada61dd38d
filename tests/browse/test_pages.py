import pytest
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from pipeline.core.categories import Category
from pipeline.models import Photo, SiteSettings
from tests.browse.pages import document, text_of
from tests.libraries import vocabulary_of

HTMX = {"HX-Request": "true"}
PAGES = ["/", "/photos/", "/photos/?view=map", "/photos/?group=what", "/photos/?sort=oldest"]


def labels(page):
    return [text_of(label) for label in page.xpath("//span[@class='label']")]


def test_an_empty_library_says_how_to_add_photos(client, admin):
    for url in PAGES:
        assert "No photos yet" in text_of(document(client.get(url)))
    client.force_login(admin)
    assert document(client.get("/")).xpath("//a[.='Add photos']")


@pytest.mark.parametrize("tags", [[], ["lake"], [f"tag{number}" for number in range(5000)]], ids=len)
def test_a_library_of_one_photo(client, library, tags):
    library([{"tags": tags, "title": "Alone"}])
    for url in PAGES:
        page = document(client.get(url))
        assert text_of(page.xpath("//h1")[0]) == "1 photo"
        assert "Alone" in text_of(page) and len(labels(page)) < 20
    page = document(client.get(f"/photos/{Photo.objects.get().pk}/"))
    assert len(page.xpath("//ul[contains(@class, 'chips')]/li")) == len(tags)
    assert len(page.xpath("//ul[contains(@class, 'chips')][not(ancestor::details)]/li")) <= 60


def test_markup_stays_text(client, library):
    markup = "\"'><marquee onstart=x>{{7*7}}"
    fields = dict.fromkeys(("title", "description", "owner", "license"), markup)
    links = dict.fromkeys(("url", "page_url"), "javascript:alert(1)")
    library([{"tags": [markup, "plain"], **fields, **links}], vocabulary_of({Category.ANIMAL: [f"{markup} > plain"]}))
    term = f"tag:{markup}"
    requests = [
        ("/", {}),
        ("/photos/", {"in": term, "owner": markup, "open": [f"30:what:{term}", "7:license:"]}),
        ("/photos/", {"text": markup + "x", "tag": markup + "x"}),
        ("/photos/step/", {"in": "tag:plain", "step": 1, "find": markup}),
        ("/photos/suggestions/", {"typed": "pla"}),
        (f"/photos/{Photo.objects.get().pk}/", {}),
        ("/concept/", {"term": term}),
    ]
    for url, parameters in requests:
        response = client.get(url, parameters)
        page = document(response)
        assert markup in text_of(page).lower(), url
        assert not page.xpath("//marquee | //*[@onstart]") and "javascript:" not in response.text


def test_every_link_of_a_page_shows_the_count_that_it_leads_to(client, sample):
    page = document(client.get("/photos/?in=tag:bird&not=tag:maui&open=7:owner:"))
    links = page.xpath("//nav[@id='filters']//a[span[@class='count']][not(@aria-current)]")
    assert len(links) > 10
    for link in links:
        count = text_of(link.xpath("span[@class='count']")[0])
        assert text_of(document(client.get(link.get("href"))).xpath("//h1")[0]).split()[0] == count


def test_a_branch_of_thousands_shows_more_and_is_searched(client, library):
    birds = [f"bird{number:04}" for number in range(2000)]
    library(
        [[bird, "birds"] for bird in birds], vocabulary_of({Category.ANIMAL: [f"birds > {bird}" for bird in birds]})
    )
    page = document(client.get("/photos/", headers=HTMX))
    more = page.xpath("//button[@aria-label='More in Birds']/@value")
    assert len([label for label in labels(page) if label.startswith("Bird")]) == 1 + 7
    response = client.get("/photos/", {"open": more, "within": "what:tag:birds", "find": "bird199"}, headers=HTMX)
    assert [label for label in labels(document(response)) if label[-1].isdigit()] == [f"Bird199{n}" for n in range(10)]
    assert labels(document(client.get(response["Content-Location"]))) == labels(document(response))
    assert "HX-Request" in response["Vary"]


def test_a_photo_page_leads_through_the_selection_across_pages(client, library):
    library([{"tags": ["lake"], "taken": f"{1900 + number}"} for number in range(62)])
    last = document(client.get("/photos/?sort=oldest")).xpath("//a[@data-photo]/@href")[-1]
    (following,) = document(client.get(last)).xpath("//a[@rel='next']/@href")
    page = document(client.get(following))
    assert "Taken1960" in text_of(page).replace(" ", "")
    assert "Taken1961" in text_of(document(client.get(page.xpath("//a[@rel='next']/@href")[0]))).replace(" ", "")


def test_links_follow_the_role(client, sample, moderator, admin):
    def offered():
        pages = [
            document(client.get(url)) for url in ("/concept/?term=tag:bird", f"/photos/{Photo.objects.first().pk}/")
        ]
        return [
            text
            for text in ("Report a mistake", "Edit in the tree", "Edit or remove")
            if any(text in text_of(page) for page in pages)
        ]

    assert offered() == ["Report a mistake"]
    client.force_login(moderator)
    assert offered() == ["Report a mistake", "Edit in the tree"]
    client.force_login(admin)
    assert len(offered()) == 3


def test_a_simulated_library_says_so(client, sample):
    assert "simulated" not in client.get("/").text
    SiteSettings.objects.update(simulated=True)
    assert all("This library is simulated" in client.get(url).text for url in PAGES)


def test_a_bad_address_is_explained_and_a_tracking_parameter_is_not(client, sample):
    response = client.get("/photos/?from=yesterday")
    assert response.status_code == 400 and "is not a date" in response.text
    assert client.get("/photos/?open=9:what:").status_code == 400
    assert client.get("/photos/?utm_source=mail").status_code == 200


def test_a_page_takes_few_queries(client, sample, django_assert_max_num_queries):
    for url in ("/photos/?tag=bird", "/photos/?group=where", "/api/browse/", "/concept/?term=tag:bird"):
        client.get(url)  # the first page after a change also asks whose notices the footer needs
        with django_assert_max_num_queries(2):
            assert client.get(url).status_code == 200


def test_constant_parts_of_a_template_follow_the_language_and_see_no_variable():
    template = Template('{% constant %}{% translate "Sign in" %}{{ name }}{% endconstant %} {{ name }}')

    def drawn(language, name):
        with translation.override(language):
            return template.render(Context({"name": name}))

    assert [drawn("en", "a"), drawn("de", "b"), drawn("en", "c")] == ["Sign in a", "Anmelden b", "Sign in c"]


def test_a_visitor_gets_no_cookie_until_choosing_a_language(library):
    library([{"tags": ["lake"]}])
    client = Client(enforce_csrf_checks=True)
    assert not client.get("/photos/").cookies
    assert client.post("/accounts/language/", {"language": "fr", "next": "/photos/"}).url == "/photos/"
    assert document(client.get("/photos/")).findtext(".//title") == "Toutes les photos · ClassTag"


def test_a_closed_panel_is_offered_if_any_photo_here_has_a_value(client, library):
    library([{"tags": ["lake"], "taken": "2020-01-01"}, {"tags": ["lake"], "taken": "2010-01-01", "owner": "ann"}])

    def offered(query):
        return "owner:" in "".join(document(client.get(f"/photos/?{query}")).xpath("//h2/button/@value"))

    assert [offered(query) for query in ("", "to=2015", "from=2015")] == [True, True, False]
