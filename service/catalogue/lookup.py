"""Finds collections by name: those in the configuration, then those that `antheap index` made."""

import re
import time
from contextlib import suppress

from elasticsearch import AuthorizationException, Elasticsearch, NotFoundError
from msgspec.structs import replace

from es_mappings import definition, languages, record_index
from service.catalogue.collection import Collection, own_declaration, resolve
from service.catalogue.config import COLLECTION_NAME, Config
from service.engine.analysis import Analyzer
from service.engine.client import PRODUCT_HEADER
from service.fingerprints import digest
from service.problems import NotFound, Problem, Unavailable

FRESH_SECONDS = 1.0  # how long anything that the engine said may be taken as still true
IN_USE_SECONDS = 60  # after a collection was last asked for
RECORD_FORMAT = definition("record")["mappings"]["_meta"]["format"]


def unknown_collection(name: str) -> NotFound:
    return NotFound(
        "unknown_collection",
        f"There is no collection {name!r}. GET /collections lists them; `antheap index` makes one.",
    )


class Catalogue:
    def __init__(self, engine: Elasticsearch, namespace: str, config: Config) -> None:
        self._engine = engine
        self._namespace = namespace
        self._declared = config.collections
        self._recent: dict[str, tuple[float, Collection]] = {}
        self._asked: dict[str, float] = {}

    def names(self) -> list[str]:
        prefix = f"{self._namespace}-"
        try:
            indices = self._engine.indices.get_alias(index=f"{prefix}*").body
        except AuthorizationException:  # a portal's read-only user
            indices = {}
        aliases = (alias for body in indices.values() for alias in body["aliases"])
        own = {alias.removeprefix(prefix) for alias in aliases if alias.startswith(prefix)}
        return sorted(own | set(self._declared))

    def find(self, name: str, max_age: float = FRESH_SECONDS) -> Collection:
        now, recent = time.monotonic(), self._recent.get(name)
        collection = recent[1] if recent and now - recent[0] < max_age else self._renew(name)
        self._asked[name] = now
        return collection

    def renew_in_use(self) -> None:
        """Called more often than FRESH_SECONDS, it spares requests the wait for a mapping."""
        for name, asked in self._asked.copy().items():
            if time.monotonic() - asked < IN_USE_SECONDS:
                try:
                    self._renew(name)
                except Exception:  # the next request meets the same fault, and reports it
                    del self._asked[name]

    def analyzer(self, language: str) -> Analyzer:
        """Where posted documents are analysed."""
        for name in self._declared:  # beside a portal, we may have no right to create an index
            with suppress(Problem):
                return replace(self.find(name).analyzer, builtin=languages()[language].builtin)
        version = digest(record_index(language))[:8]
        return Analyzer(f"{self._namespace}_analysis.{language}.{version}", creates=language)

    def _renew(self, name: str) -> Collection:
        now = time.monotonic()
        collection = self._load(name)
        self._recent[name] = (now, collection)
        return collection

    def _load(self, name: str) -> Collection:
        if not re.fullmatch(COLLECTION_NAME, name):  # the engine would expand "*" and ","
            raise unknown_collection(name)
        declared = self._declared.get(name)
        index = declared.index if declared else f"{self._namespace}-{name}"
        try:
            reply = self._engine.indices.get(
                index=index, filter_path=["*.mappings", "*.settings.index.uuid"]
            )
        except NotFoundError:
            raise unknown_collection(name) from None
        except AuthorizationException:
            if declared:
                raise
            raise unknown_collection(name) from None
        if not reply.body:
            raise unknown_collection(name)
        own = declared is None
        if declared is None:
            meta = next(iter(reply.body.values()))["mappings"].get("_meta", {})
            if "format" not in meta:
                raise unknown_collection(name)
            if meta["format"] > RECORD_FORMAT:
                raise Unavailable("newer_format", f"{name!r} needs a newer version of Antheap.")
            declared = own_declaration(index, meta)
        return resolve(name, declared, reply.body, reply.meta.headers[PRODUCT_HEADER], own)
