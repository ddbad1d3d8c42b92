import time

import pytest

from service.ingest import repository
from service.ingest.harvest import harvest_repository
from service.ingest.repository import Repository
from service.ingest.upkeep import remove_documents
from service.problems import Invalid, Problem


@pytest.fixture
def harvest(engine, collection, oai):
    return lambda **options: harvest_repository(engine, collection, Repository(oai.url), **options)


def test_a_later_harvest_asks_only_for_what_changed(oai, harvest, titles):
    assert harvest().records == {"added": 5}
    oai.now = "2024-03-03T10:00:00Z"
    oai.put(1, "Revised\x0bthesis")
    oai.put(2, None)
    oai.put(9, None)
    oai.now = "2024-03-04T10:00:00Z"
    assert harvest().records == {"updated": 1, "removed": 1, "ignored": 1}
    assert oai.requests[-2]["from"] == "2024-03-02T10:00:00Z"
    assert len(titles()) == 4 and titles()["oai:test:1"] == "Revised thesis"

    oai.granularity = "YYYY-MM-DD"
    report = harvest()
    assert not report.records and not report.failures
    assert oai.requests[-1]["from"] == "2024-03-04"


def test_sets_are_followed_apart_and_full_drops_what_vanished(
    engine, collection, oai, harvest, titles
):
    assert harvest(set_spec="theses").records == {"added": 3}
    assert harvest(set_spec="articles", full=True).records == {"added": 2}
    del oai.records["oai:test:0"]
    assert harvest(full=True).records == {"unchanged": 4, "removed": 1}
    oai.records.clear()
    harvest(full=True)
    assert len(titles()) == 4
    assert remove_documents(engine, collection, [], [oai.url]).records == {"removed": 4}


@pytest.mark.parametrize("token_expires", [False, True])
def test_an_interrupted_harvest_resumes(oai, harvest, titles, token_expires):
    oai.faults[2] = 200, {}, oai.envelope("<ListRecords>")[:-20]
    [failure] = harvest().failures
    assert "cut short" in failure.reason and len(titles()) == 2
    if token_expires:
        oai.tokens.clear()
    oai.now = "2024-03-05T10:00:00Z"
    assert harvest().records == {"added": 3} | ({"unchanged": 2} if token_expires else {})
    harvest()
    assert oai.requests[-1]["from"] == (oai.now if token_expires else "2024-03-02T10:00:00Z")


def test_a_list_that_never_ends_is_reported(oai, harvest):
    oai.faults = dict.fromkeys(range(1, 10), oai.page(list(oai.records)))
    [failure] = harvest().failures
    assert "same page" in failure.reason and len(oai.requests) == 2


def test_retry_after_is_obeyed(oai):
    oai.faults[1] = 503, {"Retry-After": "1"}, "Busy"
    start = time.monotonic()
    assert len(Repository(oai.url).first_page("oai_dc", "", "").entries) == 2
    assert time.monotonic() - start >= 1


def test_wrong_answers_are_explained(oai, monkeypatch):
    monkeypatch.setattr(repository, "MAX_PAGE_MB", 1)
    oai.faults = {1: (404, {}, "<html/>"), 2: (200, {}, "x" * 1_000_001)}
    for words in ("HTTP 404 with a page that is not OAI-PMH", "limit", "cannotDisseminateFormat"):
        with pytest.raises(Problem, match=words):
            Repository(oai.url).first_page("mods", "", "")


def test_entities_are_never_fetched(oai, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("classified")
    oai.put(0, "Ants &local; &remote;")
    entities = (
        f'<!ENTITY local SYSTEM "{secret.as_uri()}"><!ENTITY remote SYSTEM "{oai.url}?verb=x">'
    )
    oai.faults[1] = 200, {}, f"<!DOCTYPE OAI-PMH [{entities}]>" + oai.page(["oai:test:0"])[2]
    [record] = Repository(oai.url).first_page("oai_dc", "", "").entries
    assert record.title.startswith("Ants") and "classified" not in record.title
    assert len(oai.requests) == 1


@pytest.mark.parametrize(
    "url", ["oai", "ftp://127.0.0.1/", "http://[", "http://[::1]/?verb=Identify"]
)
def test_bad_addresses_are_refused(url):
    with pytest.raises(Invalid):
        Repository(url)
