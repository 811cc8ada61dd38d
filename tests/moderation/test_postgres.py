from tests.installation import Installation

RACE = """
from concurrent.futures import ThreadPoolExecutor
from moderation.deciding import edit
from moderation.inputs import Edit
from moderation.verdicts import Verdict
from moderation.refusals import Refused
from pipeline.core.categories import Category
from pipeline.models import User

user = User.objects.create_user("moderator", role="moderator")

def move(pair):
    try:
        return bool(edit(user, Edit(Verdict.MOVE, *pair)))
    except Refused:
        return False

with ThreadPoolExecutor(2) as pool:
    for number in range(10):
        a, b = (edit(user, Edit(Verdict.ADD, label=f"{x}{number}", category=Category.FOOD)).term for x in "ab")
        print(sum(pool.map(move, [(a, b), (b, a)])))
"""


def test_of_two_moves_that_make_a_cycle_together_one_wins(tmp_path, postgres_url):
    installation = Installation(tmp_path, DATABASE_URL=postgres_url)
    installation.run("migrate")
    assert installation.python(RACE).split() == ["1"] * 10
