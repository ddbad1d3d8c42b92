"""A small made-up library with three plain subjects, for tests that need topics to be found."""

import random

THEMES = {
    "coral reefs": "bleaching, marine heatwaves, reef fish, algae, lagoons, polyps, acidification",
    "wind turbines": "rotor blades, gearboxes, offshore farms, power curves, towers, yaw control",
    "medieval manuscripts": "parchment, scribes, marginalia, bindings, monasteries, ink pigments",
}
TYPES = ["article", "thesis", "thesis proposal", "ebook"]


def holdings(each=20, seed=0):
    """Records whose `category` is their theme. All of them mention a "survey"."""
    chance, records = random.Random(seed), []
    for theme, listed in THEMES.items():
        for number in range(each):
            a, b, c, d = chance.sample(listed.split(", "), 4)
            records.append(
                {
                    "id": f"{theme.split()[0]}-{number}",
                    "title": f"{theme.capitalize()} and their {a}",
                    "abstract": f"A survey of {theme}. It relates {a} to {b}, and {c} to {d}.",
                    "authors": [f"Author {theme.split()[0].capitalize()}{number % 2}"],
                    "year": 2000 + number,
                    "type": TYPES[number % len(TYPES)],
                    "subjects": [theme.title()],
                    "url": f"https://library.example/{theme.split()[0]}/{number}",
                    "category": theme,
                }
            )
    return records


def as_posted(records):
    return [{"id": r["id"], "title": r["title"], "text": r["abstract"]} for r in records]


def grouping(reply):
    return {cluster["label"]: set(cluster["documents"]) for cluster in reply["clusters"]}


def clustered_ids(reply):
    return sorted(name for cluster in reply["clusters"] for name in cluster["documents"])
