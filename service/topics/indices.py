"""Each build has an index of its own. Aliases say which one serves, and which is being built."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime

from elasticsearch import ApiError, AuthorizationException, BadRequestError, Elasticsearch

from es_mappings import definition
from service.engine.client import Json
from service.problems import Conflict

FORMAT = definition("topics")["mappings"]["_meta"]["format"]


@dataclass(frozen=True)
class TopicIndex:
    name: str  # of the index
    meta: Json

    @property
    def token(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def writer(self) -> str:
        """Writes go through this alias, so that a late one cannot bring a deleted index back."""
        return _writer(self.name)


@dataclass(frozen=True)
class Indices:
    serving: TopicIndex | None
    building: TopicIndex | None
    retired: list[TopicIndex]


def nowhere_to_write(namespace: str, refusal: ApiError) -> Conflict:
    if isinstance(refusal, AuthorizationException):
        advice = f"Let Antheap's user manage, read and write {_base(namespace, '*')}."
    else:
        advice = "It must have the field type `rank_features`, and room for another shard."
    return Conflict(
        "nowhere_to_write",
        "A whole collection's topics need an index of their own, and the search engine refused "
        f"({refusal.error}). {advice} Nothing else needs this.",
    )


def find_indices(engine: Elasticsearch, namespace: str, collection: str) -> Indices:
    base = _base(namespace, collection)
    serving, building, retired = None, None, []
    for name, body in _own_indices(engine, f"{base}.*").items():
        index, aliases = TopicIndex(name, body["mappings"]["_meta"]), body.get("aliases", {})
        if index.meta["format"] > FORMAT:
            raise Conflict("newer_format", f"The topics of {collection!r} need a newer Antheap.")
        if base in aliases:
            serving = index
        elif f"{base}.next" in aliases:
            building = index
        else:
            retired.append(index)
    return Indices(serving, building, retired)


def collections_with_topics(engine: Elasticsearch, namespace: str) -> set[str]:
    return {name.split(".")[1] for name in _own_indices(engine, _base(namespace, "*"))}


def create_index(engine: Elasticsearch, namespace: str, collection: str, meta: Json) -> None:
    base = _base(namespace, collection)
    name, body = f"{base}.{secrets.token_hex(6)}", definition("topics")
    body["mappings"]["_meta"] |= meta | {"started": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"}
    # An alias has one write index, so of two builds that start together, one is refused.
    aliases = {f"{base}.next": {"is_write_index": True}, _writer(name): {}}
    try:
        engine.indices.create(index=name, aliases=aliases, **body)
    except Exception as error:
        if find_indices(engine, namespace, collection).building:
            return
        if isinstance(error, AuthorizationException | BadRequestError):
            raise nowhere_to_write(namespace, error) from error
        raise


def publish(engine: Elasticsearch, built: TopicIndex, replaced: TopicIndex | None) -> None:
    base = built.name.rpartition(".")[0]
    actions: list[Json] = [
        {"remove": {"index": built.name, "alias": f"{base}.next"}},
        {"add": {"index": built.name, "alias": base}},
    ]
    if replaced:
        # Not deleted in the same step: its shard would close while readers are still sent to it.
        actions.append({"remove": {"index": replaced.name, "alias": base}})
    # 404: another worker has just done the same, or a later build has taken this one's place.
    engine.options(ignore_status=404).indices.update_aliases(actions=actions)


def discard(engine: Elasticsearch, index: TopicIndex) -> None:
    engine.indices.delete(index=index.name, ignore_unavailable=True)


def delete_topics(engine: Elasticsearch, namespace: str, collection: str) -> None:
    for name in _own_indices(engine, f"{_base(namespace, collection)}.*"):
        engine.indices.delete(index=name, ignore_unavailable=True)


def _own_indices(engine: Elasticsearch, pattern: str) -> Json:
    try:
        reply = engine.indices.get(index=pattern, filter_path=["*.aliases", "*.mappings._meta"])
    except AuthorizationException:  # a read-only user has no topics
        return {}
    found = (reply.body or {}).items()
    return {name: b for name, b in found if "rules" in b.get("mappings", {}).get("_meta", {})}


def _base(namespace: str, collection: str) -> str:
    return f"{namespace}_topics.{collection}"


def _writer(index: str) -> str:
    return f"{index}.rows"
