"""Races between moderators, on PostgreSQL and across web processes."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.installation import Installation

ROUNDS = 6
PEOPLE = """
for name in ("ann", "bo"):
    print(ApiToken.issue(user=User.objects.create_user(name, role="moderator"), name="race")[1])
"""


def test_one_of_two_wins_and_every_process_shows_it(tmp_path, postgres_url):
    installation = Installation(tmp_path, DATABASE_URL=postgres_url, CLASSTAG_WEB_WORKERS="1")
    installation.run("migrate")
    tokens = installation.python(PEOPLE).split()
    # Two servers, so that the two requests of a race are sure to meet different processes.
    with installation.serving() as first, installation.serving() as second, ThreadPoolExecutor(2) as pool:
        barrier = Barrier(2)

        def send(who, name, body):
            return (first, second)[who].request(f"/api/moderation/{name}", body, tokens[who])

        def race(*requests):
            def run(who):
                barrier.wait()
                return send(who, *requests[who])

            replies = list(pool.map(run, (0, 1)))
            [winner] = [who for who, (status, _) in enumerate(replies) if status < 300]
            assert replies[1 - winner][0] in (404, 409)
            return winner, replies[winner][1]

        def move(term, other, **more):
            return "edits/", {"action": "move", "term": term, "other": other, **more}

        def parent(term):
            [one, other] = (send(who, f"concept/?term={term}", None)[1]["families"] for who in (0, 1))
            assert one == other
            return next((node["id"] for node in reversed(one[0]["place"]["path"])), None)

        for number in range(ROUNDS):
            added = [
                send(0, "edits/", {"action": "add", "label": f"{x}{number}", "category": "food"})[1] for x in "abcde"
            ]
            a, b, c, d, e = (decision["term"] for decision in added)

            # Each move is sound alone, and together they are a cycle.
            winner, _ = race(move(a, b), move(b, a))
            assert (parent(a), parent(b)) == ((b, None), (None, a))[winner]

            # Two editors of one concept, from pages that were open already.
            seen = send(1, f"concept/?term={c}", None)[1]["seen"]
            winner, moved = race(move(c, a, seen=seen), move(c, b, seen=seen))
            assert parent(c) == (a, b)[winner]

            race(*[("undo/", {"decisions": [moved["id"]]})] * 2)
            assert parent(c) is None

            question = {"kind": "relation", "term": d, "other": c, "facet": "what"}
            winner, _ = race(*(("answers/", question | {"verdict": verdict}) for verdict in ("correct", "noise")))
            assert parent(d) == (c, None)[winner]

            # A heading is taken back while something is being moved under it.
            winner, _ = race(move(c, e), ("undo/", {"decisions": [added[-1]["id"]]}))
            assert parent(c) == (e, None)[winner]
