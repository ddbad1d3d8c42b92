"""The library's topics as callers get them: with ids, documents' ids and facet counts."""

from collections import Counter
from itertools import chain

from antheap import Clustering, Topic
from service.fingerprints import digest
from service.search.encoding import as_json
from service.search.entries import Entry
from service.search.replies import Cluster, FacetCount
from service.search.tasks import Outcome

FACET_VALUES = 10  # the commonest of each facet; every year is given


def describe(clustering: Clustering, entries: list[Entry], ids: list[str]) -> Outcome:
    names = sorted(set(chain.from_iterable(entry.facets for entry in entries)))
    columns = {name: [entry.facets.get(name, ()) for entry in entries] for name in names}
    positions: dict[str, list[int]] = {}

    def facet_counts(name: str, members: list[int]) -> list[FacetCount]:
        counts = Counter(chain.from_iterable(map(columns[name].__getitem__, members)))
        if name == "year":
            return [FacetCount(int(year), counts[year]) for year in sorted(counts, key=int)]
        # Sorted by value first, so that ties do not depend on the hits' order.
        commonest = sorted(sorted(counts), key=counts.__getitem__, reverse=True)[:FACET_VALUES]
        return [FacetCount(value, counts[value]) for value in commonest]

    def cluster(topic: Topic, parent_id: str) -> Cluster:
        # Made from the label, so that a link to a topic outlives a small change in the hits.
        topic_id = digest(parent_id, topic.label)[:10]
        while topic_id in positions:
            topic_id = digest(topic_id)[:10]
        positions[topic_id] = topic.members
        return Cluster(
            id=topic_id,
            label=topic.label,
            phrases=topic.phrases,
            size=len(topic.members),
            documents=[ids[member] for member in topic.members],
            other=topic.other,
            clusters=[cluster(subtopic, topic_id) for subtopic in topic.subtopics],
            representatives=[ids[member] for member in topic.representatives],
            cohesion=topic.cohesion,
            place=topic.place,
            terms=topic.terms,
            facets={name: facet_counts(name, topic.members) for name in names},
        )

    return Outcome(
        clusters_json=as_json([cluster(topic, "") for topic in clustering.topics]),
        positions=positions,
        clustered=len(entries),
        quality=clustering.quality,
        grid=dict(zip(ids, clustering.grid, strict=True)) if clustering.grid else None,
    )
