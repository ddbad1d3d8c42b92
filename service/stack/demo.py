"""The demo's records fill an empty `default` collection, and make way for the user's own."""

from elasticsearch import Elasticsearch

from service.ingest.collections import open_collection
from service.ingest.documents import short_hash
from service.ingest.writer import Origin, index_records, writing
from service.stack.scipy_reference import reference_records

COLLECTION = "default"
SOURCE = "SciPy's reference documentation"


def add_demo(engine: Elasticsearch, namespace: str) -> int:
    """Returns how many records it added: none if the collection holds any."""
    collection = open_collection(engine, namespace, COLLECTION)
    if engine.count(index=collection.alias)["count"]:
        return 0
    return index_records(engine, collection, reference_records(), SOURCE).records.total()


def remove_demo(engine: Elasticsearch, namespace: str) -> None:
    with writing(engine, open_collection(engine, namespace, COLLECTION)) as writer:
        writer.release_rest(Origin(short_hash(SOURCE, 12), SOURCE))
