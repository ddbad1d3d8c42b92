import csv
import io

from service.readers import read
from tests.support.holdings import grouping


def test_csv_has_every_hit_with_its_topic(library, search):
    reply = search("survey")
    table = library.get(reply["job"]["url"] + "/export").data.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table)))
    topics = {name: label for label, names in grouping(reply).items() for name in names}
    assert {row["id"]: row["topic"] for row in rows} == topics
    assert rows[0]["title"] == reply["hits"][0]["title"]


def test_one_topic_as_ris_reads_back(library, search, tmp_path):
    reply = search("survey")
    topic = reply["clusters"][0]
    path = tmp_path / "topic.ris"
    path.write_bytes(
        library.get(f"{reply['job']['url']}/export?format=ris&topic={topic['id']}").data
    )
    records = list(read(path))
    assert [record.id for record in records] == topic["documents"]
    assert all(topic["label"] in record.subjects for record in records)


def test_a_title_becomes_neither_a_formula_nor_a_tag(service):
    documents = [{"title": "=HYPERLINK(1)\r\nER  - \u2028TY  - BOOK"}]
    job = service.post("/cluster?wait=20", {"documents": documents}).json()["job"]["url"]
    assert b"\"'=HYPERLINK" in service.get(f"{job}/export").data
    lines = service.get(f"{job}/export?format=ris").data.decode().splitlines()
    assert [line[:2] for line in lines if line[:2] in ("TY", "ER")] == ["TY", "ER"]
