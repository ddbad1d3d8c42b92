"""Input far past each limit is refused in seconds, by an API with little memory to spare."""

import json

import psutil
import pytest

from tests.support.processes import process_of

SPARE_BYTES = 600 * 2**20
MANY = 15_000_000


@pytest.fixture(scope="module")
def capped(deploy_for_module, library):
    if not hasattr(psutil.Process, "rlimit"):
        pytest.skip("needs Linux, to cap another process's memory")
    api = deploy_for_module(["serve"], namespace=library.settings.namespace)
    (process,) = process_of(api.children["serve"]).children()
    cap = process.memory_info().data + SPARE_BYTES
    process.rlimit(psutil.RLIMIT_DATA, (cap, cap))
    return api


def search(**body):
    return "/search", json.dumps({"collection": "library"} | body)


CASES = {
    "documents": lambda: ("/cluster", '{"documents": [' + "{}," * MANY + "{}]}"),
    "fewer documents": lambda: ("/cluster", json.dumps({"documents": [{}] * 900_000})),
    "Carrot2's documents": lambda: ("/service/cluster", json.dumps({"documents": [{}] * 900_000})),
    "authors": lambda: ("/cluster", json.dumps({"documents": [{"authors": [0] * 1_900_000}]})),
    "nesting": lambda: ("/cluster", "[" * 1_000_000),
    "query": lambda: search(query="a" * 1_000_000),
    "brackets": lambda: search(mode="advanced", query="(" * 499 + "a" + ")" * 499),
    "regular expression": lambda: search(mode="advanced", query="/(a|b)*a(a|b){40}/"),
    "filters": lambda: search(filters={str(n): 1 for n in range(50_000)}),
    "filter values": lambda: search(filters={"year": [None] * 150_000}),
    "stop words": lambda: search(stop_words=[0] * 300_000),
    "hits": lambda: search(size=10**30),
    "iterations": lambda: search(options={"iterations": 10**9}),
}


@pytest.mark.parametrize("case", CASES)
def test_it_is_refused(capped, case):
    path, body = CASES[case]()
    assert capped.post(path, body=body, timeout=5).status in (400, 422)
