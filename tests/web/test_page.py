"""Searching, browsing and the pictures, as a reader uses them."""

import csv
import re

from playwright.sync_api import expect

from tests.web.samples import KEY, MARKUP
from tests.web.support import LIBRARY, download, search_for, settle, titles, topic

BROAD = "/?q=survey&k=2"  # three themes in two topics, so that the first has subtopics


def test_the_first_visit_suggests_queries_and_shows_the_collections_topics(page):
    page.goto("/?collection=library")
    expect(page.locator(".shelf")).to_have_count(3)
    page.locator(".shelf").get_by_role("link", name="Wind turbines").click()
    expect(page.locator("#summary")).to_contain_text("20 results")
    page.go_back()
    page.get_by_label("Queries to try").get_by_role("link", name="Coral reefs").click()
    expect(page.locator("#heading")).to_have_text("20 results for “Coral reefs”")


def test_a_topic_narrows_the_list_and_the_address_holds_it(page):
    page.goto("/?collection=library")
    search_for(page, "survey")
    expect(page.locator(".snippet mark")).to_have_text(["survey"] * 10)
    topic(page, "^coral reefs").click()
    expect(titles(page)).to_have_text([re.compile("^Coral reefs")] * 10)
    first = page.locator(".hits a").first.get_attribute("href")

    page.get_by_role("link", name="Next").click()
    expect(page.locator("#heading")).to_be_focused()
    page.reload()
    expect(page.get_by_label("Page 2")).to_have_attribute("aria-current", "page")
    expect(topic(page, "^coral reefs")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(f".hits a[href='{first}']")).to_have_count(0)

    page.go_back()
    expect(page.locator(".hits a").first).to_have_attribute("href", first)
    page.go_back()
    expect(page.locator("#heading")).to_have_text("60 results for “survey”")


def test_filters_and_options_reach_the_service_and_survive_a_reload(page):
    page.goto(LIBRARY)
    page.get_by_role("button", name="Filters and options").click()
    chosen = {"Type": "thesis", "From year": "2004", "Number of topics": "2", "Hits to sort": "11"}
    for label, value in chosen.items():
        page.get_by_label(label, exact=True).fill(value)
    page.get_by_label("Algorithm").select_option("forgy")
    page.get_by_role("button", name="Apply").click()
    page.reload()
    expect(page.locator("#heading")).to_contain_text("12 results")
    expect(page.locator("#summary")).to_have_text("2 topics in the top 11 · Forgy")
    page.get_by_role("link", name="Remove the filter Type").click()
    expect(page.locator("#heading")).to_contain_text("48 results")

    page.get_by_label("Title or author").check()
    search_for(page, "Coral0")
    expect(page.locator("#heading")).to_contain_text("8 results")


def test_the_keyboard_unfolds_and_chooses_subtopics(page):
    page.goto(BROAD)
    toggle = page.get_by_role("button", name="Subtopics of").first
    toggle.press("Enter")
    expect(toggle).to_have_attribute("aria-expanded", "true")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    chosen = page.locator("[part~=chosen]")
    expect(chosen).to_be_focused()
    expect(page.locator("#heading")).to_have_text(chosen.locator("[part=label]").text_content())
    expect(page.locator("#trail a")).to_have_count(2)

    tab = page.get_by_role("link", name="Map", exact=True)
    tab.press("Enter")
    expect(tab).to_have_attribute("aria-current", "page")
    expect(tab).to_be_focused()


def test_the_map_goes_into_a_topic(page):
    page.goto(f"{BROAD}&view=map")
    settle(page)
    largest = page.evaluate("document.querySelector('antheap-topics').reply.clusters[0]")
    page.locator(".map a").first.click()
    expect(page.locator("#heading")).to_have_text(largest["label"])
    names = [f"{each['label']}, {each['size']} results" for each in largest["clusters"]]
    expect(page.locator(".map a > title")).to_have_text(names)


def test_map_cells_have_their_share_of_the_area_and_keep_their_side(page):
    page.goto(LIBRARY)
    divide = """async (items) =>
        (await import("/static/charts/cells.js")).divide(items, 800, 500)"""
    for sizes in ([7], [5, 5, 5], [900, 30, 5, 2], [60, 40, 30, 9, 9, 8, 5, 3, 2, 2], range(2, 42)):
        cells = page.evaluate(divide, [{"size": size, "place": [0.5, 0.5]} for size in sizes])
        for size, cell in zip(sizes, cells, strict=True):
            assert 0.9 < cell["area"] / (800 * 500 * size / sum(sizes)) < 1.1
    corners = [[1, 0], [0, 0], [0, 1], [1, 1]]
    cells = page.evaluate(divide, [{"size": 1, "place": place} for place in corners])
    assert [[cell["centre"][0] > 400, cell["centre"][1] > 250] for cell in cells] == corners


def test_a_topics_terms_years_and_one_terms_weights(page):
    page.goto(f"{LIBRARY}&view=terms")
    topic(page, "^wind turbines").click()
    expect(page.get_by_role("img", name="Results by year").locator("rect")).to_have_count(20)
    page.locator(".card", has_text="Top terms").get_by_role("link", name="wind").click()
    expect(page.get_by_text("has weight in 20 of 60 results")).to_be_visible()
    page.get_by_label("Term", exact=True).fill("coral")
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="weight of coral").locator(".faint")).to_have_count(20)
    page.get_by_label("Term", exact=True).fill("coral reefs")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Give a single word")).to_be_visible()


def test_the_grid_is_offered_when_the_ant_heap_ran(page):
    page.goto(f"{LIBRARY}&algorithm=ant-heap")
    page.get_by_role("link", name="Ant heap").click()
    expect(page.get_by_role("img", name="in heaps").locator("circle")).to_have_count(60)
    page.get_by_role("button", name="Filters and options").click()
    page.get_by_label("Algorithm").select_option("kmeans")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#summary")).to_contain_text("Cosine k-means")
    expect(page.get_by_role("link", name="Ant heap")).to_have_count(0)


def test_the_comparison_has_three_charts_and_a_table_to_save(page):
    page.goto(f"{LIBRARY}&view=compare")
    charts = page.get_by_role("img", name="against number of documents")
    expect(charts.locator("polyline")).to_have_count(3 * 3)
    page.get_by_role("checkbox", name="Ant colony").uncheck()
    expect(charts.locator("polyline")).to_have_count(3 * 2)
    _, text = download(page, "Save the table as CSV")
    assert len(text.splitlines()) == page.get_by_role("row").count() == 1 + 2 * 5


def test_export_is_one_click_and_follows_the_chosen_topic(page):
    page.goto(LIBRARY)
    name, text = download(page, "CSV")
    assert (name, len(list(csv.DictReader(text.splitlines())))) == ("survey.csv", 60)
    topic(page, "^coral reefs").click()
    name, text = download(page, "RIS")
    assert (name, text.count("ER  -")) == ("Coral-reefs.ris", 20)


def test_built_topics_can_be_browsed_and_searched(page, site):
    built = site.post(
        "/collections/shelved/topics?wait=30", headers={"Authorization": f"Bearer {KEY}"}
    )
    assert built.status == 200
    page.goto("/?collection=shelved")
    page.locator(".shelf").get_by_role("link", name="Wind turbines").click()
    expect(page.get_by_text("20 records, the most typical first")).to_be_visible()
    expect(titles(page)).to_have_text([re.compile("^Wind turbines")] * 10)
    page.go_back()
    page.get_by_label("Topics nearest to").fill("scribes and parchment")
    page.keyboard.press("Enter")
    expect(titles(page).first).to_contain_text("Medieval manuscripts")


def test_markup_stays_text_and_only_web_addresses_are_links(page):
    response = page.goto("/?q=needle&collection=markup")
    assert "default-src 'none'" in response.headers["content-security-policy"]
    hit = page.locator(".hits > li", has=page.get_by_role("heading", name=MARKUP, exact=True))
    expect(hit.locator(".snippet")).to_contain_text("<mark>unmarked</mark>")
    expect(hit.locator("mark")).to_have_text(["needle"])
    expect(hit.locator(".facts")).to_contain_text(MARKUP)
    expect(titles(page).get_by_role("link")).to_have_text(["Linked"])
    search_for(page, MARKUP)
    expect(page.locator("#heading")).to_have_text(f"1 result for “{MARKUP}”")
    expect(page.locator("main img, main b")).to_have_count(0)
