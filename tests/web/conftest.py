"""Headless Chromium, in front of a real deployment and a portal on another origin."""

import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.samples import COLLECTIONS, CONFIG, add_collection

BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PATIENCE_MS = 20_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser_path():
    named = os.environ.get("ANTHEAP_TEST_BROWSER")
    path = next(filter(None, map(shutil.which, [named] if named else BROWSERS)), None)
    if not path:
        give_up = pytest.fail if named or os.environ.get("CI") else pytest.skip
        give_up("The page's tests need Chromium or Chrome, on PATH or in ANTHEAP_TEST_BROWSER.")
    return path


# For one module only: while Playwright runs, no other test could call asyncio.run.
@pytest.fixture(scope="module")
def tab(browser_path, site):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=FLAGS)
        tab = browser.new_page(base_url=site.url)
        tab.set_default_timeout(PATIENCE_MS)
        yield tab


@pytest.fixture
def page(tab):
    """Fails its test on an uncaught exception, or on anything that the page's policy blocks."""
    faults = []
    tab.on("pageerror", lambda error: faults.append(error.stack))
    tab.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    tab.set_viewport_size({"width": 1400, "height": 900})
    tab.emulate_media(color_scheme="light")
    yield tab
    tab.unroute_all(behavior="ignoreErrors")
    tab.evaluate("location.host && sessionStorage.clear()")
    assert faults == []


@pytest.fixture(scope="session")
def portal_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("portal")


@pytest.fixture(scope="session")
def portal_url(portal_folder):
    handler = partial(SimpleHTTPRequestHandler, directory=portal_folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def site(browser_path, deploy_for_run, engine, portal_url, tmp_path_factory):
    config = tmp_path_factory.mktemp("site") / "antheap.toml"
    config.write_text(CONFIG)
    site = deploy_for_run(config=config, cors_origins=portal_url)
    for name, (language, records) in COLLECTIONS.items():
        add_collection(engine, site, name, language, records)
    return site
