"""Labelled result lists, and how they are sent to the service."""

import json
import lzma
from pathlib import Path
from typing import Any

from benchmarks.rig import Rig

Json = dict[str, Any]


def read_lines(path: Path) -> list[Json]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_suite(data: Path, name: str) -> list[Json]:
    """Each list as a body for POST /cluster."""
    return [
        {
            "query": task["query"],
            "language": task["language"],
            "documents": [
                {"title": d["title"], "text": d["text"], "category": d["label"]}
                for d in task["docs"]
            ],
        }
        for task in read_lines(data / "suites" / f"{name}.jsonl.xz")
    ]


def class_count(body: Json) -> int:
    return len({document["category"] for document in body["documents"]} - {None})


def cluster(rig: Rig, body: Json, algorithm: str, **asked: Any) -> Json:
    """The algorithms that their papers give a k are told the number of classes."""
    k = class_count(body) if algorithm in ("forgy", "kmeans", "aco") else None
    return rig.call(f"/cluster?cluster={algorithm}&wait=30", body | asked | {"k": k})


def agreement(rig: Rig, body: Json, algorithm: str, **asked: Any) -> Json:
    return cluster(rig, body, algorithm, **asked)["quality"]["agreement"]
