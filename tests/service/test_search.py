"""POST /search on the real stack."""

import time

import pytest

from antheap import ALGORITHMS
from tests.support.holdings import THEMES, as_posted, clustered_ids, grouping, holdings


def test_hits_fall_into_named_topics(search):
    reply = search("survey")
    assert (reply["total"], reply["clustered"], len(reply["hits"])) == (60, 60, 10)
    assert grouping(reply) == {
        theme.capitalize(): {r["id"] for r in holdings() if r["category"] == theme}
        for theme in THEMES
    }
    assert reply["quality"]["agreement"]["ari"] == pytest.approx(1)
    assert {"search", "vectors", "cluster"} <= set(reply["timings_ms"])


def test_a_hit_has_its_display_fields(search):
    (hit,) = search("survey", filters={"year": 2001, "subject": "coral reefs"})["hits"]
    record = holdings()[1]
    for field in ("id", "title", "authors", "year", "type", "subjects", "url"):
        assert hit[field] == record[field]
    assert "<mark>survey</mark>" in hit["snippet"]


def test_a_topic_counts_its_facets(search):
    reefs = next(c for c in search("survey")["clusters"] if c["label"] == "Coral reefs")
    assert reefs["facets"]["year"] == [{"value": 2000 + n, "count": 1} for n in range(20)]
    assert reefs["facets"]["author"][0] == {"value": "Author Coral0", "count": 10}
    assert {each["count"] for each in reefs["facets"]["type"]} == {5}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("preset", ["tuned", "paper"])
def test_every_algorithm_places_every_hit_once(search, algorithm, preset):
    reply = search("survey", cluster=algorithm, preset=preset)
    assert clustered_ids(reply) == sorted(r["id"] for r in holdings())
    assert ("grid" in reply) == (algorithm == "ant-heap")


def test_posting_the_same_hits_gives_the_same_topics(library, search):
    posted = {"documents": as_posted(holdings())[::-1], "query": "survey"}
    assert grouping(library.post("/cluster?wait=20", posted).json()) == grouping(search("survey"))


@pytest.mark.parametrize(
    ("mode", "query", "total"),
    [
        ("keywords", "", 60),
        ("keywords", "turbine SURVEYS", 20),
        ("keywords", "turbines manuscripts", 0),
        ("keywords", 'the (coral) "reefs!! [/', 20),
        ("keywords", "wind1 survey", 10),
        ("simple", "survey", 0),
        ("simple", "manuscripts", 20),
        ("simple", "author coral0", 10),
        ("advanced", "coral OR wind", 40),
        ("advanced", "survey -coral", 40),
        ("advanced", "survey AND NOT (coral OR wind)", 20),
        ("advanced", "the AND coral", 20),
        ("advanced", "the OR coral", 20),
        ("advanced", "coral OR (the of)", 20),
        ("advanced", "(coral || wind) && !turbines", 20),
        ("advanced", "author:*", 60),
        ("advanced", '"coral reefs"', 20),
        ("advanced", '"reefs coral"', 0),
        ("advanced", '"survey reefs"~3', 20),
        ("advanced", "Manu*", 20),
        ("advanced", "corel~1", 20),
        ("advanced", "/w[ia]nd/", 20),
        ("advanced", "title:survey", 0),
        ("advanced", "title:(coral OR wind)^2 author:wind0", 10),
        ("advanced", 'type:"thesis proposal" year:[2000 TO 2003}', 3),
        ("advanced", "year:>=2018", 6),
    ],
)
def test_modes(search, mode, query, total):
    assert search(query, cluster="none", mode=mode)["total"] == total


@pytest.mark.parametrize(
    ("filters", "total"),
    [
        ({"type": "Thesis"}, 15),
        ({"type": ["thesis", "ebook"]}, 30),
        ({"type": []}, 60),
        ({"year": [2000, "2001"]}, 6),
        ({"year": {"gt": 2004, "lte": 2006}}, 6),
        ({"author": "wind1"}, 10),
        ({"subject": "Wind Turbines", "year": {"lt": 2005}}, 5),
    ],
)
def test_filters(search, filters, total):
    assert search(cluster="none", filters=filters)["total"] == total


@pytest.mark.parametrize("size", [1, 2])
def test_a_few_hits_make_one_group(search, size):
    reply = search("coral", size=size)
    assert (reply["total"], len(clustered_ids(reply))) == (20, size)


def test_no_hits_make_no_topics(search):
    reply = search("zebra")
    assert (reply["job"]["status"], reply["hits"], reply["clusters"]) == ("done", [], [])


def test_banned_labels_and_stop_words_stay_out(search):
    labels = " ".join(
        grouping(search("survey", banned_labels=["coral reefs"], stop_words=["wind"]))
    )
    assert "coral reefs" not in labels.lower()
    assert "wind" not in labels.lower()


def test_a_repeated_query_is_cached_under_a_new_job(search):
    first, second = search("survey", size=59), search("survey", size=59)
    assert (first["cached"], second["cached"]) == (False, True)
    assert first["clusters"] == second["clusters"]
    assert first["job"]["id"] != second["job"]["id"]


def test_changes_show_within_a_second(service, engine):
    service.index("changing", holdings(each=3))
    alias, body = f"{service.settings.namespace}-changing", {"collection": "changing"}
    before = service.post("/search?wait=20", body).json()
    engine.update(index=alias, id="coral-0", doc={"title": "Retitled"})
    engine.index(index=alias, id="added", document={"title": "Written by another program"})
    engine.delete(index=alias, id="wind-0", refresh=True)
    time.sleep(1)
    polled = service.get(before["job"]["url"] + "?wait=20").json()
    for reply in (polled, service.post("/search?wait=20", body).json()):
        assert set(clustered_ids(reply)) ^ set(clustered_ids(before)) == {"added", "wind-0"}
        assert "Retitled" in [hit["title"] for hit in reply["hits"]]


def test_a_recreated_index_is_not_taken_for_the_old_one(service, engine):
    def subjects():
        clusters = service.post("/search?wait=20", {"collection": "reborn"}).json()["clusters"]
        return {count["value"] for cluster in clusters for count in cluster["facets"]["subject"]}

    reefs, turbines = holdings(each=4)[:4], holdings(each=4)[4:8]
    service.index("reborn", reefs)
    assert subjects() == {"Coral Reefs"}
    ((index, old),) = engine.indices.get(index=f"{service.settings.namespace}-reborn").items()
    engine.indices.delete(index=index)
    analysis = {"analysis": old["settings"]["index"]["analysis"]}
    engine.indices.create(
        index=index, aliases=old["aliases"], mappings=old["mappings"], settings=analysis
    )
    for same_id, record in zip((r["id"] for r in reefs), turbines, strict=True):
        engine.index(index=index, id=same_id, document=record | {"id": same_id}, refresh=True)
    time.sleep(1)
    assert subjects() == {"Wind Turbines"}


def test_markup_in_a_record_stays_text(service):
    record = {"id": "x", "title": "<b>Bold</b>", "abstract": "A <script>alert(1)</script> & more"}
    service.index("markup", [record])
    (hit,) = service.post("/search", {"collection": "markup", "query": "alert"}).json()["hits"]
    assert hit["snippet"] == "A &lt;script&gt;<mark>alert</mark>(1)&lt;/script&gt; &amp; more"


def test_the_cli_prints_topics(library):
    printed = library.cli("search", "survey", "--collection", "library", "--filter", "type=ebook")
    assert printed.stdout.startswith("15 hits.")
    assert "    5  Wind turbines\n" in printed.stdout


@pytest.mark.parametrize("word", ["opening", "ending"])
def test_a_match_is_shown_wherever_it_stands_in_a_long_text(service, word):
    content = "The openings. " + "Nothing of note. " * 1000 + "The endings."
    service.index("long", [{"id": "x", "title": "A book", "content": content}])
    (hit,) = service.post("/search", {"collection": "long", "query": word}).json()["hits"]
    assert f"The <mark>{word}s</mark>." in hit["snippet"]


def test_half_an_emoji_in_a_record_breaks_nothing(service, engine):
    service.index("halved", [{"id": "x", "title": "Whole"}])
    path = f"/{service.settings.namespace}-halved/_doc/x?refresh=true"
    body = rb'{"id": "x", "title": "Cut \ud83d\ude00 \\ud83d \ud83d"}'
    engine.perform_request("PUT", path, headers={"Content-Type": "application/json"}, body=body)
    (hit,) = service.post("/search?wait=20", {"collection": "halved"}).json()["hits"]
    assert hit["title"] == "Cut 😀 \\ud83d \ufffd"
