"""`antheap up` with a Redis of its own. tests/slow runs it with an engine of its own too."""

import json
import socket

import pytest

from service.stack.programs import REDIS, install
from tests.support.processes import eventually, survivors
from tests.support.servers import HOME, free_port
from tests.support.up import own_ports, running_up


@pytest.fixture
def local(servers, tmp_path):
    """Settings for a home that has Redis installed already."""
    install(REDIS, HOME)
    (tmp_path / "programs").symlink_to(HOME / "programs")
    namespace = f"{servers['namespace']}_up{free_port()}"
    return servers | own_ports() | {"home": tmp_path, "redis_url": "", "namespace": namespace}


def test_demo_then_sigkill_then_own_files_then_sigterm(local, cli, tmp_path):
    with running_up(tmp_path / "first", local) as up:
        found = up.wait_until_running().search("filter")
        assert found["hits"][0]["url"].startswith("https://docs.scipy.org/")
        assert len(found["clusters"]) > 2
        assert "Another `antheap up` is using" in cli("up", **local).stderr
        orphans = up.descendants()
        up.process.kill()
        up.process.wait()

    (tmp_path / "mine.jsonl").write_text(json.dumps({"title": "A filter for coffee"}) + "\nbroken")
    with running_up(tmp_path / "second", local, "mine.jsonl", cwd=tmp_path) as up:
        found = up.wait_until_running().search("filter")
        assert [hit["title"] for hit in found["hits"]] == ["A filter for coffee"]
        assert "1 failed" in up.said()
        assert not survivors(orphans)
        children = up.descendants()
        up.process.terminate()
        assert up.process.wait(60) == 0
        eventually(lambda: not survivors(children), 2)


def test_a_dead_child_stops_the_rest_and_is_named(local, tmp_path):
    with running_up(tmp_path / "said", local) as up:
        eventually((tmp_path / "logs/worker.log").exists, 60)
        children = up.descendants()
        next(child for child in children if child.name() == "redis-server").kill()
        assert up.process.wait(60) == 1
        assert "Redis" in up.said()
        assert "Traceback" not in up.said()
        eventually(lambda: not survivors(children), 2)


def test_a_taken_port_names_its_setting(local, cli):
    with socket.create_server(("127.0.0.1", local["local_redis_port"])):
        done = cli("up", **local)
    assert done.returncode == 1
    assert "choose another with ANTHEAP_LOCAL_REDIS_PORT" in done.stderr


def test_a_server_that_is_named_but_down_is_reported_before_anything_starts(local, cli, tmp_path):
    done = cli("up", **local | {"es_url": f"http://127.0.0.1:{free_port()}"})
    assert done.returncode == 1
    assert "check ANTHEAP_ES_URL" in done.stderr
    assert not (tmp_path / "logs").exists()
