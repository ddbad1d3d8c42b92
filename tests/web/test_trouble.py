"""What the page says when there is nothing to show, or the service is slow, guarded or down."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.samples import KEY, KEYS, add_collection
from tests.web.support import (
    JOB,
    LIBRARY,
    SEARCH,
    download,
    report_job,
    search_for,
    settle,
    titles,
    topic,
    violations,
)


def enter_key(page, key):
    page.get_by_role("button", name="Enter a key").click()
    page.get_by_label("Key or token").fill(key)
    page.keyboard.press("Enter")


def test_no_hits_and_mistakes_each_offer_a_way_on(page):
    page.goto(f"{LIBRARY}&filter.type=sculpture")
    expect(page.get_by_role("heading", name="No results")).to_be_visible()
    page.get_by_role("link", name="Remove the filters").click()
    expect(titles(page)).to_have_count(10)

    page.get_by_label("Advanced").check()
    search_for(page, "(coral AND")
    expect(page.get_by_role("alert")).to_contain_text("The query has a mistake")
    assert violations(page) == []
    page.get_by_role("link", name="Search for these words instead").click()
    expect(page.locator("#heading")).to_contain_text("20 results")

    page.goto(f"{LIBRARY}&size=many&topic=gone")
    expect(page.get_by_role("alert")).to_contain_text("size")
    page.get_by_role("link", name="Reset filters and options").click()
    expect(titles(page)).to_have_count(10)


def test_hits_come_before_slow_topics(page):
    report_job(page, SEARCH, status="queued")
    report_job(page, JOB, times=1, status="running", progress=0.4)
    polls = []
    page.route(JOB, lambda poll: polls.append(poll) or (len(polls) == 1 and poll.fallback()))
    page.goto(LIBRARY)
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.4")
    expect(titles(page)).to_have_count(10)
    page.unroute_all()
    expect(topic(page, "^coral reefs")).to_be_visible()


def test_a_failed_job_keeps_the_hits_and_can_be_tried_again(page):
    error = {"code": "worker_died", "message": "The worker died."}
    report_job(page, SEARCH, times=1, status="failed", error=error)
    page.goto(LIBRARY)
    expect(page.get_by_text("The topics could not be made The worker died.")).to_be_visible()
    expect(titles(page)).to_have_count(10)
    page.get_by_role("button", name="Try again").click()
    expect(topic(page, "^coral reefs")).to_be_visible()


def test_a_lost_job_is_sent_again(page):
    searches = []
    page.on("request", lambda request: SEARCH.search(request.url) and searches.append(request))
    report_job(page, SEARCH, times=1, status="queued", id="lost")
    page.goto(LIBRARY)
    settle(page)
    assert len(searches) == 2

    page.evaluate("document.querySelector('antheap-topics').reply.job.id = 'lost'")
    topic(page, "^coral reefs").click()
    expect(titles(page)).to_have_text([re.compile("^Coral reefs")] * 10)
    assert len(searches) == 3


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"status": 429, "json": {"code": "rate_limited", "detail": "Wait."}}, "requestsWait."),
        ({"status": 503, "json": {"code": "queue_full", "detail": "Full."}}, "unavailableFull."),
        ({"status": 502, "body": "<h1>Bad gateway</h1>"}, "cannot be reached"),
    ],
)
def test_a_refusal_is_explained_and_can_be_tried_again(page, answer, words):
    page.route(SEARCH, lambda route: route.fulfill(**answer), times=1)
    page.goto(LIBRARY)
    expect(page.get_by_role("alert")).to_contain_text(words)
    page.get_by_role("button", name="Search", exact=True).click()
    expect(titles(page)).to_have_count(10)


def test_a_key_opens_a_private_collection_and_its_export(page):
    page.goto("/?q=survey&collection=private")
    expect(page.get_by_role("alert")).to_contain_text("There is no such collection")
    enter_key(page, KEY)
    assert download(page, "RIS")[1].count("ER  -") == 24
    assert KEY not in page.url


def test_a_service_that_is_locked_then_empty_then_idle_then_down(page, deploy, engine, tmp_path):
    (tmp_path / "keys.toml").write_text(KEYS)
    bare = deploy(run=["serve"], config=tmp_path / "keys.toml")
    page.goto(f"{bare.url}/?q=reefs")
    expect(page.get_by_role("alert")).to_contain_text("This library is not public")
    enter_key(page, "wrong")
    expect(page.get_by_role("alert")).to_contain_text("is not valid")
    enter_key(page, KEY)
    expect(page.get_by_role("heading", name="There is nothing to search yet")).to_be_visible()

    add_collection(engine, bare, "only", "en", [{"title": "Coral reefs"}, {"title": "Stony reefs"}])
    page.reload()
    expect(titles(page)).to_have_count(2)
    expect(page.get_by_text("No worker is running")).to_be_visible()

    search_for(page, "nothing")
    bare.stop()
    search_for(page, "coral")
    expect(page.get_by_role("alert")).to_contain_text("The search service cannot be reached")
