import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from browse import queueing
from browse.queueing import VisitorQueue


def test_answers_do_not_overlap_even_after_one_fails(monkeypatch):
    monkeypatch.setattr(queueing, "LONGEST_TURN", 60)
    queue, inside, crowding = VisitorQueue(), [], []

    def answer(number):
        with queue.turn():
            inside.append(number)
            threading.Event().wait(0.002)
            crowding.append(len(inside))
            inside.remove(number)
            return 1 / (number % 5)

    with ThreadPoolExecutor(8) as threads:
        answers = [threads.submit(answer, number) for number in range(40)]
    assert crowding == [1] * 40
    with pytest.raises(ZeroDivisionError):
        answers[5].result()


def test_an_answer_that_never_ends_holds_up_no_other():
    queue = VisitorQueue()

    def answer():
        with queue.turn():
            return "answered"

    with ThreadPoolExecutor(3) as threads, queue.turn():
        assert [one.result(30) for one in [threads.submit(answer) for _ in range(3)]] == ["answered"] * 3
