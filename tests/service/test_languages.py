"""Searching, clustering and labelling in every language, through the engine's own analyzers."""

import pytest

from service.ingest.collections import open_collection
from service.ingest.writer import index_records
from service.records import Record
from tests.library.label_samples import SAMPLES


def records(language):
    sample = SAMPLES[language]
    return [
        {"id": f"{topic}-{n}", "title": f"{title} {topic}{n}", "abstract": f"{subject}. " * 3}
        for topic, subject in enumerate(sample.subjects)
        for n, title in enumerate(sample.titles(subject))
    ]


def answer(service, path, body):
    response = service.post(f"{path}?wait=20", body)
    assert response.status == 200, response.data
    return response.json()


def assert_a_topic_for_each_subject(reply, language):
    found = {c["label"][1:]: {id[0] for id in c["documents"]} for c in reply["clusters"]}
    subjects = SAMPLES[language].subjects
    assert found == {subject[1:]: {str(topic)} for topic, subject in enumerate(subjects)}


@pytest.fixture(scope="module")
def search(service, engine, settings):
    indexed = set()

    def run(language, **body):
        name = f"language_{language}"
        if language not in indexed:
            collection = open_collection(engine, settings.namespace, name, language)
            index_records(engine, collection, [Record(**record) for record in records(language)])
            indexed.add(language)
        return answer(service, "/search", {"collection": name, **body})

    return run


@pytest.mark.parametrize("language", SAMPLES)
def test_posted_documents_are_sorted_and_named(service, language):
    documents = [
        {"id": r["id"], "title": r["title"], "text": r["abstract"]} for r in records(language)
    ]
    reply = answer(service, "/cluster", {"documents": documents, "language": language, "k": 2})
    assert_a_topic_for_each_subject(reply, language)


@pytest.mark.parametrize("language", SAMPLES)
def test_a_collection_is_searched_sorted_and_named(search, language):
    assert_a_topic_for_each_subject(search(language, k=2), language)
    reply = search(language, query=SAMPLES[language].subjects[1])
    assert {hit["id"] for hit in reply["hits"]} == {f"1-{n}" for n in range(6)}


@pytest.mark.parametrize(
    ("language", "query", "total"),
    [
        ("zh", "书", 6),  # one character
        ("zh", "图书馆", 6),
        ("zh", "馆图", 0),  # both characters occur, but not as this word
        ("ja", "電子の図書館", 6),
        ("ko", "도서관의", 6),  # another particle than the records have
        ("ko", "학습", 6),
        ("th", "ห้องสมุด", 6),
        ("tr", "İKLİM", 6),
        ("ar", "مكتبات", 6),  # without the article
        ("de", "Bibliothek", 6),
        ("fr", "l'eau", 6),
        ("pl", "bibliotekach cyfrowych", 6),
        ("ru", "войны", 6),
    ],
)
def test_a_query_need_not_be_written_as_the_records_are(search, language, query, total):
    assert search(language, query=query)["total"] == total


@pytest.mark.parametrize(("language", "query"), [("zh", "图书馆"), ("ko", "도서관")])
def test_titles_can_be_searched_in_simple_mode(search, language, query):
    assert search(language, query=query, mode="simple")["total"] == 6


def test_an_unsupported_language_is_refused_with_the_supported_ones(service):
    response = service.post("/cluster", {"documents": [], "language": "xx"})
    assert 400 <= response.status < 500
    assert ", ".join(sorted(SAMPLES)) in response.data.decode()


@pytest.mark.parametrize(
    ("language", "name"), [("zh", "张小明"), ("ja", "山田太郎"), ("ko", "김민지")]
)
def test_an_author_is_found_by_name(service, language, name):
    records = [
        {"id": "1", "title": "One", "authors": [name]},
        {"title": "Two", "authors": [name[::-1]]},
    ]
    service.index(f"authors-{language}", records, language)
    for asked in ({"filters": {"author": name}}, {"query": name, "mode": "simple"}):
        reply = service.post("/search?cluster=none", {"collection": f"authors-{language}"} | asked)
        assert [hit["id"] for hit in reply.json()["hits"]] == ["1"]
