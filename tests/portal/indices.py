"""Indices in the shapes that portals give them, each with records and fields that must not leak."""

from tests.support.holdings import holdings

# These words stand only in restricted records and in undeclared fields.
SECRETS = ["volcano", "zeppelin", "internal_notes"]
KEYWORD, TEXT = {"type": "keyword"}, {"type": "text"}


def _object(**properties):
    return {"properties": properties}


def _create(engine, name, mappings, documents, **more):
    engine.indices.create(index=name, mappings=mappings, **more)
    operations = [line for meta, source in documents for line in ({"index": meta}, source)]
    assert not engine.bulk(index=name, operations=operations, refresh=True)["errors"]


def _restricted():
    """Would be a topic of its own, and matches the same search as the public records."""
    secret = {"title": "Volcano dossier", "abstract": "A survey of volcano eruptions."}
    return [r | secret | {"id": f"volcano-{n}"} for n, r in enumerate(holdings(each=4))]


def create_invenio(engine, alias):
    """Two indices of two shards each. No stemming, no stop words, no term vectors."""
    mappings = _object(
        id=KEYWORD,
        access=_object(record=KEYWORD, groups=KEYWORD),
        deletion_status=KEYWORD,
        versions=_object(is_latest={"type": "boolean"}),
        internal_notes=TEXT | {"fields": {"keyword": KEYWORD}},
        metadata=_object(
            title=TEXT | {"fields": {"keyword": KEYWORD}},
            description=TEXT,
            publication_date={"type": "date"},
            resource_type=_object(id=KEYWORD),
            subjects=_object(subject=TEXT),
            creators=_object(person_or_org=_object(name=TEXT)),
        ),
    )
    hidden = [
        {"access": {"record": "restricted"}},
        {"deletion_status": "D"},
        {"versions": {"is_latest": False}},
    ]
    sources = [invenio_record(record) for record in holdings()]
    sources += [invenio_record(r) | hidden[n % 3] for n, r in enumerate(_restricted())]
    documents = [({"_id": f"uuid-{source['id']}"}, source) for source in sources]
    for half in (0, 1):
        options = {"aliases": {alias: {}}, "settings": {"number_of_shards": 2}}
        _create(engine, f"{alias}-v{half}", mappings, documents[half::2], **options)


def invenio_record(record):
    return {
        "id": record["id"],
        "access": {"record": "public", "groups": [record["category"].split()[0]]},
        "deletion_status": "P",
        "versions": {"is_latest": True},
        "internal_notes": "zeppelin",
        "metadata": {
            "title": record["title"],
            "description": f'<p class="lead"><strong>{record["abstract"]}</strong></p>',
            "publication_date": f"{record['year']}-06",
            "resource_type": {"id": record["type"]},
            "subjects": [{"subject": subject} for subject in record["subjects"]],
            "creators": [{"person_or_org": {"name": name}} for name in record["authors"]],
        },
    }


def create_ojs(engine, name):
    """Mapped dynamically, with a field for each locale."""

    def submission(number, record, date):
        locale = ["en", "fr_CA"][number % 2]
        return {"_id": record["id"]}, {
            "titles": {locale: record["title"]},
            "abstracts": {locale: f"<p>{record['abstract']}</p>"},
            "bodies": {},
            "authors": {locale: record["authors"][0]},
            "contextId": 1,
            "datePublished": date,
            "keyword": record["subjects"],
        }

    documents = [submission(n, r, f"{r['year']}-01-31") for n, r in enumerate(holdings())]
    documents += [
        submission(n, r, [None, "2999-01-01"][n % 2]) for n, r in enumerate(_restricted())
    ]
    _create(engine, name, {}, documents)


def create_home_made(engine, name):
    """Custom routing over three shards, and authors as nested objects."""
    mappings = _object(
        dc_title=TEXT,
        summary=TEXT,
        owner=KEYWORD | {"fields": {"loose": KEYWORD | {"normalizer": "lowercase"}}},
        grants={"type": "nested"} | _object(who=KEYWORD, right=KEYWORD),
        staff_summary=TEXT,
        published=KEYWORD,
        creators={"type": "nested"} | _object(name=TEXT, email=TEXT),
    ) | {"_routing": {"required": True}, "dynamic": "strict"}
    documents = [
        (
            {"_id": record["id"], "routing": record["type"]},
            {
                "dc_title": record["title"],
                "summary": record["abstract"],
                "staff_summary": "zeppelin",
                "owner": "Ana" if record["year"] == 2000 else "ana",
                "grants": [{"who": "ana", "right": "deny"}, {"who": "ben", "right": "read"}],
                "published": f"{record['year']}/12",
                "creators": [{"name": record["authors"][0], "email": "zeppelin"}],
            },
        )
        for record in holdings()
    ]
    _create(engine, name, mappings, documents, settings={"number_of_shards": 3})
