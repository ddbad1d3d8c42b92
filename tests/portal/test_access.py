"""Nobody sees what they should not."""

import time

import pytest

from service.access import check_exposure
from service.catalogue.config import Config
from service.problems import Invalid
from service.settings import Settings
from tests.portal.indices import SECRETS
from tests.portal.keys import bearer, key, secret, token
from tests.support.holdings import clustered_ids

INVENIO = {"collection": "invenio"}


def search(portal, caller, **body):
    return portal.post("/search?wait=20", INVENIO | body, **caller)


def test_no_route_shows_a_restricted_record_or_an_undeclared_field(portal, portal_indices):
    caller = key("trusted")
    searched = search(portal, caller, query="survey", page_size=100)
    job = searched.json()["job"]["url"]
    plugin = "_search_with_clusters?size=100&field_mapping_title=_source.metadata.title"
    responses = [
        searched,
        portal.post("/compare?wait=20", INVENIO, **caller),
        *(
            portal.get(path, **caller)
            for path in (
                job,
                f"{job}/documents?limit=100",
                f"{job}/weights?term=survey",
                f"{job}/export?format=csv",
                f"{job}/export?format=ris",
                f"/invenio/{plugin}",
                "/collections",
                "/metrics",
                "/ready",
            )
        ),
    ]
    for response in responses:
        assert response.status == 200, response.data
        for word in [*SECRETS, *portal_indices.values(), "restricted"]:
            assert word not in response.data.decode().lower()


@pytest.mark.parametrize("collection", ["invenio", "ojs", "homemade"])
@pytest.mark.parametrize(
    ("mode", "query"),
    [
        ("keywords", "volcano"),
        ("keywords", "zeppelin"),
        ("simple", "zeppelin"),
        ("advanced", "zep* OR volc* OR /zep.*/ OR zeppelim~"),
    ],
)
def test_secrets_are_not_even_counted(portal, collection, mode, query):
    reply = search(portal, key("trusted"), collection=collection, mode=mode, query=query)
    assert reply.json()["total"] == 0


@pytest.mark.parametrize(
    "probe",
    [
        lambda field: {"mode": "advanced", "query": f"{field}:zeppelin"},
        lambda field: {"mode": "advanced", "query": f"{field[:4]}\\*:zeppelin"},
        lambda field: {"mode": "advanced", "query": f"_exists_:{field}"},
        lambda field: {"filters": {field: "zeppelin"}},
        lambda field: {"restrict": {field: "zeppelin"}},
    ],
)
def test_an_undeclared_field_is_refused_like_one_that_does_not_exist(portal, probe):
    real, fake = (search(portal, key("portal"), **probe(f)) for f in ("internal_notes", "nothing"))
    assert real.status == fake.status == 422
    assert real.json()["code"] == fake.json()["code"]


def test_an_access_field_serves_restrict_alone(portal):
    assert search(portal, key("portal"), filters={"group": "coral"}).status == 422
    assert search(portal, key("portal"), mode="advanced", query="group:coral").status == 422
    assert search(portal, token(), restrict={"group": "wind"}).status == 403
    assert search(portal, {}, collection="ojs", restrict={"year": 2001}).status == 403


def test_keys_are_scoped_to_collections(portal, portal_indices):
    def names(caller):
        return [c["name"] for c in portal.get("/collections", **caller).json()["collections"]]

    assert (names({}), names(key("portal"))) == (["ojs"], ["invenio", "ojs"])
    for collection in ("homemade", "nowhere", portal_indices["invenio"]):
        refused = search(portal, key("portal"), collection=collection)
        assert (refused.status, refused.json()["code"]) == (404, "unknown_collection")
    assert search(portal, {}).status == 404
    assert search(portal, bearer(secret("portal")[:-1])).status == 401


@pytest.mark.parametrize(
    ("restrict", "total"),
    [
        ({"group": "coral"}, 20),
        ([{"group": "coral"}, {"group": "wind", "year": 2001}], 21),
        ({"group": []}, 0),
        ([], 0),
    ],
)
def test_a_users_filter_narrows_a_cached_search(portal, restrict, total):
    assert search(portal, key("portal")).json()["total"] == 60
    by_backend = search(portal, key("portal"), restrict=restrict).json()
    by_browser = search(portal, token(restrict=restrict)).json()
    assert len(clustered_ids(by_backend)) == len(clustered_ids(by_browser)) == total


@pytest.mark.parametrize(
    ("claims", "code"),
    [
        ({"exp": 1}, "token_expired"),
        ({"exp": None}, "invalid_token"),
        ({"exp": 2**40}, "invalid_token"),
        ({"restrict": None, "filter": {"group": "coral"}}, "invalid_token"),
        ({"signer": "other"}, "invalid_key"),
        ({"collections": ["*", "homemade"]}, "unknown_collection"),
    ],
)
def test_a_faulty_token_opens_nothing(portal, claims, code):
    assert search(portal, token(**claims), collection="homemade").json()["code"] == code


@pytest.mark.parametrize(
    ("restrict", "total"),
    [
        ({"who": "ana", "right": "read"}, 0),
        ({"who": "ben", "right": "read"}, 60),
        ({"owner": "Ana"}, 3),
    ],
)
def test_restrict_is_exact(portal, restrict, total):
    reply = search(portal, key("other"), collection="homemade", restrict=restrict)
    assert reply.json()["total"] == total


def test_a_job_is_its_callers_alone(portal):
    job = search(portal, token(sub="ana")).json()["job"]["url"]
    for stranger in (
        {},
        key("portal"),
        key("other"),
        token(sub="ben"),
        token(sub="ana", restrict={}),
    ):
        for path in ("", "/documents", "/export", "/weights?term=reef"):
            assert portal.get(job + path, **stranger).status == 404
        assert portal.delete(job, **stranger).status == 404
    assert portal.get(job, **token(sub="ana", exp=time.time() + 99)).status == 200


def test_a_record_that_becomes_restricted_drops_out(portal, engine, portal_indices):
    def set_access(value):
        index = portal_indices["invenio"] + "-v0"
        change = {"access": {"record": value}}
        engine.update(index=index, id="uuid-coral-0", doc=change, refresh=True)
        time.sleep(1)

    caller = key("portal")
    before = search(portal, caller, page_size=100).json()
    job = before["job"]["url"]
    topic = next(c["id"] for c in before["clusters"] if "coral-0" in c["documents"])
    set_access("restricted")
    try:
        members = portal.get(f"{job}/documents?topic={topic}&limit=100", **caller)
        assert members.json()["total"] == 19
        later = [portal.get(f"{job}{path}", **caller) for path in ("/export", "?wait=20")]
        for response in (members, *later, search(portal, caller, page_size=100)):
            assert b"coral-1" in response.data
            assert b"coral-0" not in response.data
    finally:
        set_access("public")


def test_cors_is_an_allow_list(portal, service):
    def allowed(deployment, origin):
        response = deployment.request("OPTIONS", "/search", headers={"Origin": origin})
        return response.headers.get("Access-Control-Allow-Origin")

    assert allowed(portal, "https://portal.example") == "https://portal.example"
    assert allowed(portal, "https://portal.example.net") is None
    assert allowed(service, "https://portal.example") is None


def test_listening_beyond_loopback_needs_a_decision():
    with pytest.raises(Invalid, match="ANTHEAP_PUBLIC"):
        check_exposure(Settings(host="0.0.0.0"), Config())
    check_exposure(Settings(host="0.0.0.0", public=True), Config())
    check_exposure(Settings(host="0.0.0.0"), Config(public=["default"]))


def test_an_unguarded_service_answers_only_as_localhost(service):
    assert service.get("/collections", headers={"Host": "rebound.example"}).status == 403
    assert service.get("/collections", headers={"X-Forwarded-For": "192.0.2.1"}).status == 403
    assert service.post("/cluster", headers={"Origin": "https://other.example"}).status == 403


def test_a_caller_past_its_rate_is_told_to_wait(deploy, portal):
    limited = deploy(["serve"], config=portal.settings.config, rate_limit=2)
    responses = [limited.get("/jobs/none", **key("portal")) for _ in range(8)]
    throttled = next(response for response in responses if response.status == 429)
    assert throttled.headers["Retry-After"] == "1"
    assert limited.get("/jobs/none", **key("other")).status == 404


def test_no_credential_is_logged(portal):
    search(portal, key("portal"))
    search(portal, bearer(secret("wrong")))
    assert '"status": 401' in portal.log("serve")
    assert "xxxxxxxx" not in portal.log("serve") + portal.log("worker")
