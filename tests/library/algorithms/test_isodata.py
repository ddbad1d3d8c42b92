from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array

from antheap import Plan, cluster
from antheap.algorithms.isodata import IsodataOptions, published, tuned
from antheap.geometry import unit_rows
from tests.library.algorithms.cases import groups, overlapping_rows, paper_options
from tests.library.lists import members, themed


def plain_isodata(rows, seeds, wanted, options):
    """Paper 1's fourteen steps, one sample at a time."""
    distance = np.linalg.norm
    centres = [rows[seeds == j].mean(axis=0) for j in range(seeds.max() + 1)]

    def assign(centres):
        return np.array([np.argmin([distance(x - m) for m in centres]) for x in rows])

    for _ in range(options.iterations):
        labels = assign(centres)
        centres = [m for j, m in enumerate(centres) if (labels == j).sum() >= options.min_size]
        labels = assign(centres)
        clusters = [rows[labels == j] for j in range(len(centres))]
        centres = [samples.mean(axis=0) for samples in clusters]
        spreads = [distance(c - m, axis=1).mean() for c, m in zip(clusters, centres, strict=True)]
        overall = np.average(spreads, weights=[len(samples) for samples in clusters])
        if len(centres) <= wanted / 2:
            for j, samples in enumerate(clusters):
                sigma = samples.std(axis=0)
                wide = sigma.max() > options.split_deviation and spreads[j] > overall
                if wide and len(samples) > 2 * options.min_size:
                    delta = options.split_offset * sigma * (sigma == sigma.max())
                    centres.append(centres[j] - delta)
                    centres[j] = centres[j] + delta
        elif len(centres) >= 2 * wanted:
            pairs = combinations(range(len(centres)), 2)
            used, merged = set(), []
            ascending = sorted((distance(centres[i] - centres[j]), i, j) for i, j in pairs)
            for apart, i, j in ascending[: options.max_merges]:
                if apart < options.merge_distance and not used & {i, j}:
                    used |= {i, j}
                    merged.append(np.vstack([clusters[i], clusters[j]]).mean(axis=0))
            centres = [m for j, m in enumerate(centres) if j not in used] + merged
    return labels


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("start", "wanted", "options", "change"),
    [
        pytest.param(2, 8, {"split_deviation": 0.2}, 1, id="split"),
        pytest.param(8, 2, {"merge_distance": 3, "max_merges": 3}, -1, id="merge"),
        pytest.param(10, 10, {"min_size": 5, "split_deviation": 9}, -1, id="discard"),
        pytest.param(3, 3, {"split_deviation": 0, "merge_distance": 9}, 0, id="neither"),
    ],
)
def test_the_paper_preset_follows_the_published_steps(seed, start, wanted, options, change):
    rows, options = overlapping_rows(seed), paper_options("isodata", **options)
    seeds = np.linalg.norm(rows[:, None] - rows[:start], axis=2).argmin(axis=1)
    found = groups(published(csr_array(rows), seeds, wanted, options))
    assert found == groups(plain_isodata(rows, seeds, wanted, options))
    assert np.sign(len(found) - start) == change


@pytest.mark.parametrize(
    "seeds",
    [
        pytest.param(np.arange(60) // 30, id="split"),
        pytest.param(np.arange(60) // 5, id="merge"),
        pytest.param(np.append(np.arange(59) // 15, 4), id="discard"),
    ],
)
def test_the_tuned_preset_mends_bad_seeds(seeds):
    truth = np.arange(60) // 15
    points = np.eye(8)[truth] + np.random.default_rng(0).normal(0, 0.1, (60, 8))
    points = unit_rows((points - points.mean(axis=0)).astype(np.float32))
    assert groups(tuned(points, seeds, None, IsodataOptions())) == groups(truth)


@pytest.mark.parametrize("count", [2, 5, 12])
def test_the_number_of_topics_follows_the_data(count):
    documents, classes = themed({f"theme{i}x": 12 + 2 * i for i in range(count)})
    assert cluster(documents, classes=classes).quality.agreement.ari == 1


@pytest.mark.parametrize("k", [1, 2, 7, 20])
def test_k_is_honoured(k):
    documents, _ = themed({"sky": 40, "sea": 30, "law": 30})
    assert len(members(cluster(documents, Plan(k=k)))) == k


def test_more_overlap_gives_more_topics():
    documents, _ = themed({"sky": 40, "sea": 30, "law": 30})
    counts = [len(members(cluster(documents, Plan(options={"overlap": x})))) for x in (-1, 0.2, 1)]
    assert counts[0] < counts[1] == 3 < counts[2]
