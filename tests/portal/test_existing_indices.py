"""Collections over indices that a portal already has."""

import tomllib

import pytest

from service.catalogue.config import load_config
from service.problems import Invalid
from tests.portal.keys import key
from tests.support.holdings import THEMES, grouping, holdings

COLLECTIONS = ["invenio", "ojs", "homemade"]


@pytest.fixture
def search(portal):
    def run(collection, **body):
        response = portal.post(
            "/search?wait=20", {"collection": collection} | body, **key("trusted")
        )
        assert response.status == 200, response.data
        return response.json()

    return run


@pytest.mark.parametrize("name", ["invenio", "ojs"])
def test_connect_recognises_a_portal(proposals, name):
    assert f"the {name} profile" in proposals[name].stderr
    assert "found 60 records" in proposals[name].stderr


def test_connect_guesses_public_fields_and_warns_of_the_missing_filter(proposals):
    declared = tomllib.loads(proposals["homemade"].stdout)["collections"]["homemade"]
    del declared["index"]
    assert declared == {
        "title": ["dc_title"],
        "text": ["summary"],
        "authors": ["creators.name"],
        "year": ["published"],
    }
    assert "no mandatory filter" in proposals["homemade"].stderr


@pytest.mark.parametrize("collection", COLLECTIONS)
def test_topics_are_those_of_an_index_of_our_own(search, collection):
    reply = search(collection, query="survey")
    expected = [{r["id"] for r in holdings() if r["category"] == theme} for theme in THEMES]
    assert sorted(map(sorted, grouping(reply).values())) == sorted(map(sorted, expected))
    assert "Wind turbines" in grouping(reply)
    stems = {term["stem"] for cluster in reply["clusters"] for term in cluster["terms"]}
    assert "turbin" in stems
    assert not stems & {"strong", "their", "p"}


@pytest.mark.parametrize("collection", COLLECTIONS)
def test_fields_are_searched_filtered_and_shown(search, collection):
    filters = {"year": {"gte": 2001, "lte": 2001}, "author": "coral1"}
    (hit,) = search(collection, query="survey", filters=filters)["hits"]
    record = holdings()[1]
    assert [hit[f] for f in ("id", "title", "authors", "year")] == [
        record[f] for f in ("id", "title", "authors", "year")
    ]
    assert hit["snippet"].startswith("A <mark>survey</mark> of coral reefs.")
    assert search(collection, query="wind0", mode="simple")["total"] == 10
    assert search(collection, query="wind0 survey")["total"] == 10


def test_a_link_is_made_from_its_template(search):
    assert search("invenio", query="coral", size=1)["hits"][0]["url"].startswith("/records/coral-")


def test_nothing_is_written_beside_a_portal(portal, engine):
    reply = portal.post("/cluster?wait=20", {"documents": [{"title": "Reefs"}]}, **key("portal"))
    assert reply.json()["clustered"] == 1
    assert not engine.indices.get_alias(index=f"{portal.settings.namespace}_analysis*").body


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[collections.a]\nindex = "a"\ntitle = "t"\nfiltre = {}', "collections.a.filtre"),
        ('[keys.a]\nsecret = "hunter2"\ncollections = []', "keys.a.secret"),
        ("[collections", "line 1"),
    ],
)
def test_a_faulty_configuration_is_explained(tmp_path, text, named):
    (tmp_path / "a.toml").write_text(text + "\n")
    with pytest.raises(Invalid, match=named) as raised:
        load_config(tmp_path / "a.toml")
    assert "hunter2" not in raised.value.message
