"""Each way of installing the last commit, with an engine and a Redis that `up` runs itself."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import urllib3

from service.stack.opensearch import engine_user
from tests.support.processes import eventually, survivors
from tests.support.servers import HOME, open_folder
from tests.support.up import own_ports, running_up

FIRST_START_SECONDS = 900


@pytest.fixture
def folder():
    with open_folder() as path:
        yield path


@pytest.fixture
def clone(folder, pytestconfig):
    run("git", "clone", "--quiet", "--no-hardlinks", pytestconfig.rootpath, folder / "clone")
    return folder / "clone"


def run(*command):
    subprocess.run(command, check=True)


def assert_serves_then_stops(up):
    up.wait_until_running(FIRST_START_SECONDS)
    assert len(up.search("matrix")["clusters"]) > 2
    page = urllib3.request("GET", up.url).data.decode()
    script = re.search(r'<script[^>]* src="/?([^"]+)"', page)[1]
    assert urllib3.request("GET", f"{up.url}/{script}").status == 200
    children = up.descendants()
    up.press_ctrl_c()
    eventually(lambda: not survivors(children), 45)
    assert "Traceback" not in up.said()


@pytest.mark.parametrize("as_root", [True, False], ids=["root", "ordinary user"])
def test_make_demo_with_empty_caches_then_after_sigkill(folder, clone, as_root):
    user = engine_user()
    if as_root and not user:
        pytest.skip("needs root")
    options = {"command": ["make", "demo"], "cwd": clone, "env": {"HOME": str(folder)}}
    settings = own_ports() | ({"home": folder / "antheap"} if as_root else {})
    if user and not as_root:
        run("chown", "-R", str(user.pw_uid), folder)
        options["env"]["PATH"] = os.defpath  # root's own Python may be out of this user's reach
        options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    with running_up(folder / "first", settings, **options) as up:
        total = up.wait_until_running(FIRST_START_SECONDS).search("filter")["total"]
        up.descendants()[0].kill()  # `antheap up`, beneath make
        up.process.wait()
    with running_up(folder / "second", settings, **options) as up:
        assert up.wait_until_running().search("filter")["total"] == total > 50
        assert not re.search("Installing|Indexed", up.said())
        assert_serves_then_stops(up)


def wheel_from_the_docker_context(clone):
    kept = re.findall(r"^!(.+)", (clone / ".dockerignore").read_text(), re.MULTILINE)
    for path in clone.iterdir():
        if path.name not in kept:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", clone, clone)
    return next(clone.glob("*.whl"))


def git_url(clone):
    return f"git+{clone.as_uri()}"


@pytest.mark.parametrize("source", [wheel_from_the_docker_context, git_url])
def test_installed_outside_the_checkout(folder, clone, source):
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", source(clone))
    shutil.rmtree(clone)
    (HOME / "programs").mkdir(exist_ok=True)
    (folder / "programs").symlink_to(HOME / "programs")
    command = [folder / "venv/bin/antheap", "up"]
    settings = own_ports() | {"home": folder}
    with running_up(folder / "said", settings, command=command, cwd=Path("/")) as up:
        assert_serves_then_stops(up)
