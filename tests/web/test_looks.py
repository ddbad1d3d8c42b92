"""Every view passes axe-core and fits the screen, in each script."""

import pytest
from playwright.sync_api import expect

from tests.web.support import search_for, settle, titles, topic, violations

PHONE = {"width": 360, "height": 740}


def check(page):
    settle(page)
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("scheme", "screen"), [("light", None), ("dark", PHONE)])
def test_every_view_is_accessible_and_fits(page, scheme, screen):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(screen or page.viewport_size)
    page.goto("/?collection=library&mode=advanced")
    page.get_by_role("button", name="Filters and options").click()
    check(page)

    page.get_by_label("Algorithm").select_option("ant-heap")
    page.get_by_label("From year").fill("2001")
    search_for(page, "survey")
    check(page)
    topic(page, "^coral reefs").click()
    for view in ("Map", "Details", "Ant heap", "Compare"):
        page.get_by_label("Views").get_by_role("link", name=view).click()
        check(page)

    page.get_by_role("button", name="Key").click()
    check(page)


@pytest.mark.parametrize(
    ("collection", "language", "direction"), [("chinese", "zh", "ltr"), ("arabic", "ar", "rtl")]
)
def test_records_keep_their_language_and_direction(page, collection, language, direction):
    page.set_viewport_size(PHONE)
    page.goto(f"/?q=&collection={collection}")
    check(page)
    expect(titles(page).first).to_have_attribute("lang", language)
    expect(titles(page).first).to_have_css("direction", direction)
    label = page.locator("[part=label]").nth(1)
    expect(label).to_have_attribute("lang", language)
    expect(label).to_have_css("direction", direction)
