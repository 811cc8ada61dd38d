import lxml.html

from moderation import reports
from pipeline.models import Report


def send(client, text, term="tag:moose", **more):
    return client.post("/api/reports/", {"term": term, "text": text}, **more).status_code


def test_a_report_heads_the_queue_until_it_is_closed(client, hands, rival, birder):
    for _ in range(2):
        sent = client.post("/report/", {"term": "tag:moose", "text": "<b>A moose</b> is no place"})
        assert sent.url.endswith("?term=tag%3Amoose")
    assert (hands.queue()[0], Report.objects.count(), birder.queue(kind="report")) == ("moose", 1, [])
    assert b"&lt;b&gt;A moose" in hands.client.get("/moderate/").content

    question = hands.cards()[0]["question"]
    closed = hands.post("answers", **question, verdict="fixed")
    assert hands.queue(kind="report") == []
    assert "moderator has closed" in rival.post("answers", **question, verdict="dismissed").json()["detail"]
    hands.undo(closed)
    assert hands.queue(kind="report") == ["moose"]


def test_a_report_is_limited_in_size(client, served):
    assert [send(client, "x" * size) for size in (0, 1000, 1001)] == [400, 204, 400]
    assert client.post("/report/", {"term": "tag:moose", "text": " "}).status_code == 400


def test_reports_are_limited_by_concept_and_by_sender(client, served):
    tags = ["moose"] * reports.OPEN_ON_A_CONCEPT + ["bird"] * (reports.AN_HOUR - reports.OPEN_ON_A_CONCEPT)
    assert {send(client, str(number), f"tag:{tag}") for number, tag in enumerate(tags)} == {204}
    assert send(client, "One more", "tag:dog") == 429
    assert send(client, "One more", "tag:moose", REMOTE_ADDR="127.0.0.2") == 429
    assert send(client, "One more", "tag:dog", REMOTE_ADDR="127.0.0.2") == 204


def test_a_refused_report_comes_back_in_its_form(client, served, monkeypatch):
    monkeypatch.setattr(reports, "AN_HOUR", 0)
    for term, text, status in (
        ("tag:moose", "<b>Too many", 429),
        ("tag:gone", "Gone", 404),
        ("tag:moose", "x" * 1001, 400),
    ):
        refused = client.post("/report/", {"term": term, "text": text})
        assert (refused.status_code, lxml.html.fromstring(refused.text).xpath("//textarea/text()")) == (status, [text])
