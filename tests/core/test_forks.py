import multiprocessing
import os
import signal
import sys

import pytest

from pipeline.core.errors import Cancelled
from pipeline.core.forks import LEAST_TAGS, forking, in_parts, meanwhile

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(os, "process_cpu_count", lambda: 3)


@pytest.mark.parametrize("size", [0, 1, 2, 3, 7, 100, 20_001])
def test_parts_come_back_in_order(size):
    with forking(10 * LEAST_TAGS):
        assert in_parts(str, size) == [str(number) for number in range(size)]


@pytest.mark.parametrize(("tags", "processes"), [(0, 1), (2 * LEAST_TAGS, 2), (10 * LEAST_TAGS, 3)])
def test_there_is_a_process_for_each_core_that_has_enough_to_do(tags, processes):
    with forking(tags):
        assert len(set(in_parts(lambda _: os.getpid(), 100))) == processes
    assert set(in_parts(lambda _: os.getpid(), 100)) == {os.getpid()}


def test_the_task_of_a_killed_process_is_done_again():
    parent = os.getpid()
    with forking(10 * LEAST_TAGS):
        found = in_parts(lambda number: number if os.getpid() == parent else signal.raise_signal(signal.SIGKILL), 9)
    assert found == list(range(9))


def test_a_forked_task_raises_its_error():
    with forking(10 * LEAST_TAGS), meanwhile(lambda: 1 / 0) as result, pytest.raises(ZeroDivisionError):
        result()


def test_no_process_outlives_cancelled_work():
    with pytest.raises(Cancelled), forking(10 * LEAST_TAGS), meanwhile(signal.pause):
        assert multiprocessing.active_children()
        raise Cancelled("The run was cancelled.")
    assert not multiprocessing.active_children()
