"""The manual names everything that a user can set or call, and its links lead somewhere."""

import re
from pathlib import Path

import click
import pytest

from service.api.app import create_app
from service.api.errors import STATUSES
from service.api.routing import ROUTES
from service.backend import Backend
from service.catalogue.config import Config, Declaration, Key
from service.cli import main
from service.search.requests import ClusterRequest, CompareRequest, PostedDocument, SearchRequest
from service.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())
ASSETS = ("/static/", "/docs/")


def undocumented(names, text=MANUAL):
    return [name for name in names if not re.search(rf"{re.escape(name)}(?![\w/-])", text)]


def test_every_setting():
    names = [f"ANTHEAP_{name.upper()}" for name in Settings.model_fields]
    assert not undocumented(names, PAGES[ROOT / "docs/production.md"])


def test_every_route():
    create_app(Backend(Settings()))
    paths = {re.sub(r"<[^>]+>", "{}", route.path) for route in ROUTES}
    manual = re.sub(r"\{\w+\}|\bNAME\b", "{}", MANUAL)
    assert len(paths) > 20
    assert not undocumented((path for path in paths if not path.startswith(ASSETS)), manual)


@pytest.mark.parametrize(
    "model",
    [SearchRequest, ClusterRequest, CompareRequest, PostedDocument, Config, Declaration, Key],
)
def test_every_key(model):
    assert not undocumented(f"`{name}`" for name in model.model_fields if name != "keys")


def test_every_error_code_of_the_api():
    folders = ("api", "carrot2", "engine", "search", "store", "topics")
    sources = [p for folder in folders for p in (ROOT / "service" / folder).rglob("*.py")]
    raised = rf'(?:{"|".join(kind.__name__ for kind in STATUSES)})\(\s*"(\w+)"'
    codes = {code for path in sources for code in re.findall(raised, path.read_text())}
    assert len(codes) > 20
    assert not undocumented(f"`{code}`" for code in codes)


def commands(group, words):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, [*words, name])
        else:
            yield " ".join([*words, name]), command


def test_every_command_and_its_options():
    for name, command in commands(main, ["antheap"]):
        options = [max(p.opts, key=len) for p in command.params if isinstance(p, click.Option)]
        # A group's commands are rows of a table.
        names = [name] if name in MANUAL else [name.rpartition(" ")[0], f"`{name.split()[-1]}"]
        assert not undocumented([*names, *options]), name


def test_the_readme_lists_every_page():
    pages = [str(path.relative_to(ROOT)) for path in PAGES if path.parent != ROOT]
    assert not undocumented(pages, PAGES[ROOT / "README.md"])


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
