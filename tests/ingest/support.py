import json


def write(path, *records):
    """A JSON Lines file. A record is a dict, an (id, title) pair, or a raw line."""

    def line(record):
        if isinstance(record, tuple):
            record = {"id": record[0], "title": record[1]}
        return record if isinstance(record, str) else json.dumps(record)

    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line(record)}\n" for record in records))
    return path


def stored(engine, collection):
    """What a search shows now, by id."""
    reply = engine.search(index=collection.alias, size=1000, seq_no_primary_term=True)
    return {hit["_id"]: hit for hit in reply["hits"]["hits"]}
