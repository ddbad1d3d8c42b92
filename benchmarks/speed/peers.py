"""The peers. Each takes a query and (title, text) pairs, and gives its own milliseconds."""

import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

from benchmarks.rig import timed
from service.stack.programs import OPENSEARCH, install
from tests.support.servers import HOME

DRIVER = Path(__file__).with_name("carrot2")
CARROT2_ALGORITHMS = ("Lingo", "STC", "Carrot2 k-means")


def scikit_learn(_query, documents):
    pipeline = make_pipeline(
        TfidfVectorizer(sublinear_tf=True, min_df=2, max_df=0.5, stop_words="english"),
        TruncatedSVD(50, random_state=0),
        Normalizer(),
        KMeans(8, n_init=1, random_state=0),
    )
    return timed(pipeline.fit, [f"{title} {text}" for title, text in documents])[0]


@contextmanager
def running_peers():
    """By name. Carrot2 is among them if Maven is installed and can fetch it."""
    with TemporaryDirectory() as jars:
        fetch = ["mvn", "-B", "-q", "dependency:copy-dependencies", f"-DoutputDirectory={jars}"]
        try:
            subprocess.run(fetch, cwd=DRIVER, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            print("Maven could not fetch Carrot2; scikit-learn is the baseline.", file=sys.stderr)
            yield {"scikit-learn": scikit_learn}
            return
        java = install(OPENSEARCH, HOME) / "lib/jvm/bin/java"
        command = [java, "-Xmx8g", "-cp", f"{jars}/*", DRIVER / "Driver.java"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(command, **pipes) as driver:
            carrot2 = {name: partial(_carrot2, driver, name) for name in CARROT2_ALGORITHMS}
            yield carrot2 | {"scikit-learn": scikit_learn}


def _carrot2(driver, algorithm, query, documents):
    rows = [(algorithm, str(len(documents)), query), *documents]
    driver.stdin.writelines("\t".join(" ".join(f.split()) for f in row) + "\n" for row in rows)
    driver.stdin.flush()
    return float(driver.stdout.readline())
