"""The examples in docs/integration.md run as they are printed."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.portal.keys import bearer, secret

PAGE = (Path(__file__).parents[2] / "docs/integration.md").read_text()
*SEARCHES, (_, TOKEN) = re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.M | re.S)
RUNNERS = {"sh": ["sh"], "python": [sys.executable], "js": ["node", "--input-type=module"]}
NEEDS = {"sh": "curl", "js": "node"}


def run(language, code, **env):
    if language in NEEDS and not shutil.which(NEEDS[language]):
        pytest.skip(f"needs {NEEDS[language]}")
    done = subprocess.run(
        RUNNERS[language], input=code, capture_output=True, text=True, env=os.environ | env
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(("language", "code"), SEARCHES, ids=[name for name, _ in SEARCHES])
def test_a_search_prints_topics(portal, language, code):
    ours = {"http://127.0.0.1:8000": portal.url, '"filter"': '"survey"', '"default"': '"ojs"'}
    for printed, here in ours.items():
        code = code.replace(printed, here)
    assert "Wind turbines" in run(language, code)


def test_the_token_restricts_its_holder(portal):
    token = run("python", TOKEN, ANTHEAP_KEY=secret("portal")).strip()
    assert portal.post("/search", {"collection": "invenio"}, **bearer(token)).json()["total"] == 15
