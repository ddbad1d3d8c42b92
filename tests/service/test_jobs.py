"""Polling, paging and sharing jobs, on the real stack."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from tests.support.holdings import holdings
from tests.support.processes import eventually


def metric(deployment, name):
    text = deployment.get("/metrics").data.decode()
    return float(re.search(rf"^{re.escape(name)} (\S+)$", text, re.M)[1])


def test_a_job_can_be_polled(library):
    started = library.post("/search?wait=0", {"collection": "library", "size": 41})
    reply = library.get(started.json()["job"]["url"] + "?wait=20").json()
    assert len(started.json()["hits"]) == 10
    assert (reply["job"]["status"], reply["job"]["progress"]) == ("done", 1)
    assert reply["clustered"] == 41


def test_members_come_a_page_at_a_time(library, search):
    reply = search("survey")
    topic = reply["clusters"][0]
    path = f"{reply['job']['url']}/documents?topic={topic['id']}&limit=15"
    pages = [library.get(f"{path}&offset={offset}").json() for offset in (0, 15, 30)]
    assert [hit["id"] for page in pages for hit in page["hits"]] == topic["documents"]
    assert {page["total"] for page in pages} == {20}
    assert f"<mark>{topic['label'].split()[1]}</mark>" in pages[0]["hits"][0]["snippet"]


def test_hits_alone_can_be_paged(library, search):
    reply = search("survey", cluster="none")
    page = library.get(reply["job"]["url"] + "/documents").json()
    assert (page["total"], page["hits"], reply["clusters"]) == (60, reply["hits"], [])


def test_a_term_weighs_something_only_where_it_stands(library, search):
    reply = library.get(search("survey")["job"]["url"] + "/weights?term=Gearboxes").json()
    holding = {r["id"] for r in holdings() if "gearboxes" in r["abstract"]}
    assert {d["id"] for d in reply["documents"] if d["weight"] > 0} == holding
    assert len(reply["documents"]) == 60


def test_fifty_equal_requests_run_one_job(library):
    done = 'antheap_jobs_total{status="done"}'
    before = metric(library, done)
    body = {"collection": "library", "size": 57}

    def ask(_):
        job = library.post("/search?wait=20", body).json()["job"]
        return library.get(job["url"] + "?wait=20").json()["job"]

    with ThreadPoolExecutor(50) as clients:
        jobs = list(clients.map(ask, range(50)))
    assert len({job["id"] for job in jobs}) == 50
    assert metric(library, done) == before + 1


def test_the_request_id_follows_the_job(library):
    headers = {"X-Request-Id": "trace-7", "Content-Type": "application/json"}
    library.post("/search?wait=20", {"collection": "library", "size": 43}, headers=headers)
    for command, event in (("serve", "request"), ("worker", "job")):
        line = eventually(lambda c=command: re.search(r".*trace-7.*", library.log(c)))
        assert json.loads(line[0])["event"] == event
