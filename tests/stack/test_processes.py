import pytest

from service.problems import Unavailable
from service.stack import processes
from service.stack.processes import start_child, wait_for_writers
from tests.support.processes import eventually, process_of, survivors

DRAINS = "trap 'sleep 0.3; echo drained; exit 0' TERM; echo ready; sleep 60 & wait"


def start(script, log):
    child = start_child("It", ["sh", "-c", script], log)
    child.wait_until(lambda: "ready" in log.read_text())
    return child


def test_a_child_drains_and_leaves_no_children_of_its_own(tmp_path):
    child = start(DRAINS, tmp_path / "log")
    grandchildren = eventually(process_of(child).children)
    assert child.stop() == 0
    assert "drained" in child.log.read_text()
    eventually(lambda: not survivors(grandchildren))


def test_a_child_that_ignores_sigterm_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "DRAIN_SECONDS", 0.1)
    assert start("trap '' TERM; echo ready; sleep 60", tmp_path / "log").stop() == 128 + 9


def test_the_next_start_waits_for_an_orphan_to_drain(tmp_path):
    child = start(DRAINS, tmp_path / "log")
    child.guard.stdin.close()  # as the kernel does when the parent is killed
    wait_for_writers(child.log)
    assert "drained" in child.log.read_text()
    child.guard.wait()


def test_a_dead_childs_last_words_and_log_are_shown(tmp_path):
    with pytest.raises(Unavailable, match=r"(?s)It stopped with status 3.*no space.*out\.log"):
        start("echo no space; exit 3", tmp_path / "out.log")
