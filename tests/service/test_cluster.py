"""POST /cluster and POST /compare on the real stack."""

import csv
import io

import pytest

from tests.support.holdings import as_posted, clustered_ids, grouping, holdings


@pytest.fixture
def cluster(service):
    def run(documents, **body):
        response = service.post("/cluster?wait=20", {"documents": documents} | body)
        assert response.status == 200, response.data
        return response.json()

    return run


def test_topics_depend_on_neither_order_nor_ids(cluster):
    documents = as_posted(holdings(seed=1))
    renamed = [d | {"id": d["id"][::-1]} for d in reversed(documents)]
    restored = {k: {i[::-1] for i in ids} for k, ids in grouping(cluster(renamed)).items()}
    assert restored == grouping(cluster(documents))


@pytest.mark.parametrize(
    "documents",
    [[], [{}], [{"title": None}] * 5, [{"title": "Coral reefs", "text": "Reef fish"}] * 30],
    ids=["none", "one", "no text", "identical"],
)
def test_degenerate_lists_make_one_group_at_most(cluster, documents):
    reply = cluster(documents)
    assert clustered_ids(reply) == sorted(map(str, range(len(documents))))
    assert len(reply["clusters"]) == min(len(documents), 1)


def test_a_members_snippet_shows_its_label(service, cluster):
    reply = cluster(as_posted(holdings()), query="survey")
    reefs = next(c for c in reply["clusters"] if c["label"] == "Coral reefs")
    page = service.get(f"{reply['job']['url']}/documents?topic={reefs['id']}&limit=1").json()
    assert "<mark>coral</mark> <mark>reefs</mark>" in page["hits"][0]["snippet"]


def test_a_comparison_has_a_row_for_each_algorithm_and_size(library):
    body = {"collection": "library", "algorithms": ["forgy", "aco"], "sizes": [30, 500], "k": 3}
    reply = library.post("/compare?wait=20", body).json()
    rows = [(row["algorithm"], row["documents"]) for row in reply["comparison"]]
    assert rows == [("forgy", 30), ("forgy", 60), ("aco", 30), ("aco", 60)]
    table = library.get(reply["job"]["url"] + "?format=csv").data.decode()
    errors = [float(row["sse"]) for row in csv.DictReader(io.StringIO(table))]
    assert errors == [row["sse"] for row in reply["comparison"]]
    assert errors[1] > errors[0] > 0


def test_the_cli_prints_a_comparison(library):
    lines = library.cli("compare", "survey", "--collection", "library").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["Algorithm", "aco", "forgy", "isodata"]
