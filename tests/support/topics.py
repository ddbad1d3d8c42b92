"""Short ways to call the routes of one collection's topics."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from tests.support.deployment import Deployment
from tests.support.holdings import THEMES, holdings

THEME_IDS = [{r["id"] for r in holdings() if r["category"] == theme} for theme in sorted(THEMES)]


@dataclass
class Topics:
    service: Deployment
    name: str
    headers: dict = field(default_factory=dict)

    @property
    def path(self):
        return f"/collections/{self.name}/topics"

    def get(self, part="", **params):
        return self.service.get(f"{self.path}{part}?{urlencode(params)}", headers=self.headers)

    def post(self, part="", **body):
        return self.service.post(self.path + part, body, headers=self.headers)

    def build(self, **body):
        reply = _ok(self.post("?wait=30", **body))
        assert reply["job"]["status"] == "done", reply

    def read(self, **params):
        return _ok(self.get(**params))

    def members(self, topic, **params):
        return _ok(self.get("/documents", **{"topic": topic, "limit": 100} | params))

    def search(self, query, **body):
        return _ok(self.post("/search", query=query, limit=100, **body))

    def groups(self):
        """The ids in each topic."""
        pages = (self.members(topic["id"]) for topic in self.read()["clusters"])
        return sorted(({hit["id"] for hit in page["hits"]} for page in pages), key=min)


def _ok(response):
    assert response.status == 200, response.data
    return response.json()
