"""The widget, in pages of another origin."""

import gzip
import shutil

import pytest
from playwright.sync_api import expect

from tests.web.samples import KEY, MARKUP
from tests.web.support import JOB, SEARCH, report_job, topic, violations

EXAMPLE_SERVICE = "http://127.0.0.1:8000"


@pytest.fixture
def embed(page, site, portal_folder, portal_url, request):
    """Opens a page with this markup and the one script tag, and gives its widget."""

    def open_page(markup):
        name = f"{request.node.name}.html"
        script = f'<script type="module" src="{site.url}/widget.js"></script>'
        (portal_folder / name).write_text(f"<!doctype html>{script}{markup}")
        page.goto(f"{portal_url}/{name}")
        return page.locator("antheap-topics")

    return open_page


def test_the_example_portal_narrows_its_own_hits(
    page, site, portal_folder, portal_url, pytestconfig
):
    example = shutil.copytree(pytestconfig.rootpath / "examples/portal", portal_folder / "example")
    index = example / "index.html"
    index.write_text(index.read_text().replace(EXAMPLE_SERVICE, site.url))
    page.goto(f"{portal_url}/example/")
    topic(page, "solar cells").click()
    expect(page.locator("#hits h3")).to_contain_text(["solar cells"] * 6, ignore_case=True)
    expect(page.locator("#hits h3")).to_have_count(6)
    assert violations(page) == []
    topic(page, "All topics").click()
    expect(page.locator("#hits h3")).to_have_count(24)


def test_choosing_a_topic_emits_its_document_ids(page, embed):
    embed('<antheap-topics query="survey" collection="library"></antheap-topics>')
    page.evaluate("addEventListener('antheap-select', (event) => window.chosen = event.detail)")
    topic(page, "^coral reefs").click()
    assert set(page.evaluate("chosen.documents")) == {f"coral-{n}" for n in range(20)}


def test_it_takes_the_hosts_style_and_leaves_the_host_alone(page, embed):
    widget = embed("""<style>
          body { font-family: monospace; --accent: rgb(200, 0, 0) }
          antheap-topics button { display: none }
          antheap-topics { --antheap-color: rgb(1, 2, 3); --antheap-accent: var(--accent) }
        </style>
        <ul><li>Host</ul><antheap-topics query="survey" collection="library"></antheap-topics>""")
    coral = topic(page, "^coral reefs")
    expect(coral).to_be_visible()
    expect(coral).to_have_css("font-family", "monospace")
    expect(coral).to_have_css("color", "rgb(1, 2, 3)")
    expect(coral.locator("[part=marker]")).to_have_css("background-color", "rgb(200, 0, 0)")
    expect(page.get_by_text("Host")).to_have_css("list-style-type", "disc")
    assert page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length") == 1

    widget.evaluate("(widget, all) => { widget.messages = { all } }", MARKUP)
    expect(widget.locator("[part=label]").first).to_have_text(MARKUP)


def test_a_superseded_query_is_dropped_and_its_job_cancelled(page, embed):
    held = []
    report_job(page, SEARCH, times=1, status="queued")
    page.route(JOB, lambda poll: held.append(poll), times=1)
    with page.expect_request(JOB):
        widget = embed('<antheap-topics query="survey" collection="library"></antheap-topics>')
    with page.expect_request(lambda request: request.method == "DELETE"):
        widget.evaluate("(widget) => { widget.query = 'coral' }")
    expect(topic(page, "All topics")).to_have_text("All topics 20")
    held[0].fulfill(response=held[0].fetch())
    assert widget.evaluate("(widget) => widget.reply.total") == 20


def test_properties_set_before_it_loads_count_and_a_token_may_be_a_function(page, embed):
    widget = embed(f"""<antheap-topics></antheap-topics><script>
        Object.assign(document.querySelector("antheap-topics"), {{
          query: "survey", collection: "private", token: async () => "{KEY}",
          parameters: {{ filters: {{ type: "thesis" }} }},
        }})</script>""")
    expect(topic(page, "All topics")).to_have_text("All topics 6")
    widget.evaluate("(widget) => { widget.token = null }")
    expect(widget.get_by_role("status")).to_contain_text("There is no such collection")


def test_all_its_files_are_under_15_kb_compressed_and_are_revalidated(page, embed, site):
    embed("<antheap-topics></antheap-topics>")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    paths = [url.removeprefix(site.url) for url in loaded if url.startswith(site.url)]
    assert len(paths) > 1
    assert sum(len(gzip.compress(site.get(path).data)) for path in paths) < 15_000
    tag = site.get("/widget.js").headers["ETag"]
    assert site.get("/widget.js", headers={"If-None-Match": tag}).status == 304


def test_only_the_pages_own_files_are_served(site):
    assert site.get("/static/icon.svg").status == 200
    for path in ("/static/missing.js", "/static/page", "/static/..%2F..%2Fsettings.py"):
        assert site.get(path).status == 404
