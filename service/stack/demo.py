"""The demo's records fill an empty `default` collection, and make way for the user's own."""

from service.backend import Backend
from service.ingest.collections import open_collection
from service.ingest.writer import Origin, index_records, writing
from service.stack.scipy_reference import reference_records
from service.topics.builds import build_if_missing
from service.topics.indices import delete_topics

COLLECTION = "default"
SOURCE = "SciPy's reference documentation"


def add_demo(backend: Backend) -> int:
    """Returns how many records it added: none if the collection holds any."""
    engine = backend.engine
    collection = open_collection(engine, backend.settings.namespace, COLLECTION)
    if engine.count(index=collection.alias)["count"]:
        return 0
    report = index_records(engine, collection, reference_records(), SOURCE)
    build_if_missing(backend, COLLECTION)
    return report.records.total()


def remove_demo(backend: Backend) -> None:
    """Keeps whatever else the collection holds."""
    engine, namespace = backend.engine, backend.settings.namespace
    with writing(engine, open_collection(engine, namespace, COLLECTION)) as writer:
        writer.release_rest(Origin.named(SOURCE))
    if writer.report.records.total():
        delete_topics(engine, namespace, COLLECTION)  # they would go on naming SciPy's subjects
