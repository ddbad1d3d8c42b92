"""Bad input gets a problem document that names its cause."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

ADVANCED = {"mode": "advanced"}


@pytest.mark.parametrize(
    ("path", "body", "status", "named"),
    [
        ("/search?cluster=lingo", {}, 422, "ant-heap"),
        ("/search?wait=nan", {}, 422, "wait"),
        ("/search", {"size": 10_001}, 422, "size"),
        ("/search", {"querry": "x"}, 422, "querry"),
        ("/search", {"query": "x" * 1001}, 422, "query"),
        ("/search", {"k": 0}, 422, "k"),
        ("/search", {"collection": "nowhere"}, 404, "nowhere"),
        ("/search", {"collection": "*"}, 422, "collection"),
        ("/search", {"options": {"speed": 1}}, 422, "seed"),
        ("/search", {"options": {"seed": -1}}, 422, "seed"),
        ("/search", {"filters": {"colour": "red"}}, 422, "subject"),
        ("/search", {"filters": {"year": "last"}}, 422, "last"),
        ("/search", {"filters": {"type": {"gte": 1}}}, 422, "range"),
        ("/search", {"filters": {"type": ["x"] * 501}}, 422, "500"),
        ("/search", {"stop_words": ["x"] * 1001}, 422, "stop_words"),
        ("/search", {"query": "coral AND OR", **ADVANCED}, 422, "position 10"),
        ("/search", {"query": "coral origin:x", **ADVANCED}, 422, "position 6"),
        ("/search", {"query": "*oral", **ADVANCED}, 422, "cannot start"),
        ("/search", {"query": "(" * 400 + "x" + ")" * 400, **ADVANCED}, 422, "levels"),
        ("/search", {"query": "a* " * 11, **ADVANCED}, 422, "wildcard"),
        ("/search", {"query": "/(/", **ADVANCED}, 422, "query"),
        ("/search", {"query": "x" * 2**20}, 413, "1 MB"),
        ("/compare", {"sizes": [1] * 11}, 422, "sizes"),
        ("/cluster", {"language": "tlh"}, 422, "zh"),
        ("/cluster", {"documents": [{"id": 1}, {"id": "1"}]}, 422, "'1'"),
        ("/cluster", {"documents": [{"title": 7, "body": ""}]}, 422, "documents.0.body"),
        ("/cluster", {"documents": [{}] * 10_001}, 422, "10000"),
    ],
)
def test_the_cause_is_named(library, path, body, status, named):
    collection = {} if path == "/cluster" else {"collection": "library"}
    response = library.post(path, collection | body)
    assert (response.status, response.headers["Content-Type"]) == (
        status,
        "application/problem+json",
    )
    assert named in response.json()["detail"]


@pytest.mark.parametrize("body", [b"{", b"\xff", b'{"options":' + b"[" * 100_000])
def test_a_body_that_is_not_json(service, body):
    assert service.post("/search", body=body).json()["code"] == "invalid_json"


def test_a_query_of_very_many_words_is_no_outage(library):
    """How many clauses an engine takes depends on its make and its memory."""
    body = {"collection": "library", "query": " ".join(map(str, range(270)))}
    reply = library.post("/search?cluster=none", body).json()
    assert reply.get("total") == 0 or reply["code"] == "query_too_complex"


def test_a_body_past_the_limit_is_refused_unread(service):
    headers = {"Content-Length": str(2**30)}
    assert service.post("/cluster", body=b"{}", headers=headers, timeout=5).status == 413


@pytest.mark.parametrize(
    ("method", "path", "code"),
    [
        ("GET", "/jobs/guess", "unknown_job"),
        ("GET", "/nowhere", "not_found"),
        ("GET", "/search", "method_not_allowed"),
    ],
)
def test_other_errors_are_problem_documents_too(service, method, path, code):
    assert service.request(method, path).json()["code"] == code


SYNTAX = [
    *'()[]{}"~^*?:+-/\\<>= !',
    "coral",
    " AND ",
    " OR ",
    " NOT ",
    " TO ",
    "year",
    "type",
    "2",
    ".",
    "٣",
]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(query=st.lists(st.sampled_from(SYNTAX), max_size=8).map("".join))
def test_any_query_is_answered_or_explained(library, query):
    def status(mode):
        body = {"collection": "library", "query": query, "mode": mode, "page_size": 1}
        return library.post("/search?cluster=none", body).status

    assert status("keywords") == 200
    assert status("advanced") in (200, 422)
