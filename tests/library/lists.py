"""Result lists with a known structure."""

import random

from antheap import plain_document

FILLER = [f"filler{i}" for i in range(300)]


def words(theme, count=40):
    return [f"{theme}{i}" for i in range(count)]


def hit(rng, *themes, extra=""):
    """A title and a text of words from each of the themes, among words that any hit may use."""
    own = [word for theme in themes for word in rng.sample(words(theme), 10)]
    return plain_document(" ".join(own[:3]), " ".join(own[3:] + rng.sample(FILLER, 15)) + extra)


def themed(sizes, seed=0):
    """Hits and their classes, from sizes by theme."""
    rng = random.Random(seed)
    classes = [theme for theme, size in sizes.items() for _ in range(size)]
    return [hit(rng, theme) for theme in classes], classes


def members(clustering):
    return sorted(topic.members for topic in clustering.topics if not topic.other)


def walk(topics):
    for topic in topics:
        yield topic
        yield from walk(topic.subtopics)
