"""Ways to look at the page, and to stand between it and the service."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LIBRARY = "/?q=survey&collection=library"
SEARCH = re.compile(r"/search\?")
JOB = re.compile(r"/jobs/[\w-]+(\?|$)")


def topic(page, label):
    """A topic's button in the widget."""
    return page.locator("antheap-topics [part~=topic]").filter(has_text=re.compile(label, re.I))


def titles(page):
    return page.locator(".hits h3")


def search_for(page, query):
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")


def settle(page):
    """Waits until nothing is loading and every picture is drawn."""
    expect(page.locator("#search")).to_be_visible()
    expect(page.locator("progress, .placeholder, .picture:empty:visible")).to_have_count(0)


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).click()
    return started.value.suggested_filename, started.value.path().read_text("utf-8-sig")


def report_job(page, pattern, times=None, **job):
    """Passes on the service's real replies, but with no topics and with this state of the job."""

    def answer(route):
        response = route.fetch()
        reply = response.json()
        route.fulfill(response=response, json=reply | {"job": reply["job"] | job, "clusters": None})

    page.route(pattern, answer, times=times)


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate("""async () => {
        const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
        return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
    }""")
