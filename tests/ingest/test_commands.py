import subprocess
import time

import psutil
import pytest
from click.testing import CliRunner

from service.cli import loading, main
from tests.ingest.support import write
from tests.support.deployment import ANTHEAP, environment
from tests.support.processes import survivors


@pytest.fixture
def antheap(monkeypatch, tmp_path, settings, namespace):
    config = tmp_path / ".antheap.toml"
    config.write_text('[collections.portal]\nindex = "records"\ntitle = "title"')
    own = settings.model_copy(update={"namespace": namespace, "config": config})
    monkeypatch.setattr(loading, "load_settings", lambda: own)

    def run(*args, input=None):
        return CliRunner().invoke(main, list(map(str, args)), input, catch_exceptions=False)

    return run


def test_a_collection_from_first_load_to_deletion(antheap, tmp_path, oai, name):
    write(tmp_path / "a\x1b[2J.jsonl", (1, "Ants"), "{", (3, "Bees"))
    done = antheap("index", tmp_path, "--collection", name, "--language", "id")
    assert done.exit_code == 3 and "a\\x1b[2J.jsonl: line 2: " in done.stderr
    assert f"{name}: 2 added, 0 updated, 0 unchanged, 0 removed, 1 failed." in done.stdout
    assert antheap("harvest", oai.url, "--set", "theses", "--collection", name).exit_code == 0
    assert antheap("collections", "remove", name, "3").exit_code == 0

    antheap("collections", "words", name, "--stop-words", "-", input="tesis\n\nskripsi\n")
    shown = antheap("collections", "words", name, "--banned-labels", "-", input="Studi kasus")
    assert shown.stdout == "stop_words: tesis, skripsi\nbanned_labels: Studi kasus\n"

    for answer in ("n\n", ""):
        assert antheap("collections", "delete", name, input=answer).exit_code == 1
    assert [name, "4", "id", "1"] in map(str.split, antheap("collections").stdout.splitlines())
    assert antheap("collections", "delete", name, input="y\n").exit_code == 0
    assert "no collection named" in antheap("collections", "rebuild", name).stderr


def test_bad_arguments_are_refused_before_anything_is_created(antheap, tmp_path, name):
    assert "does not exist" in antheap("index", tmp_path / "x", "--collection", name).stderr
    assert "FIELD=COLUMN" in antheap("index", tmp_path, "--map", "a=b", "--collection", name).stderr
    assert "declares 'portal'" in antheap("index", tmp_path, "--collection", "portal").stderr
    assert antheap("collections", "remove", name, "--source", "").exit_code == 2
    assert name not in antheap("collections", "list").stdout


def test_a_killed_run_is_completed_by_the_next(
    tmp_path, servers, namespace, engine, collection, index
):
    path = write(tmp_path / "a.jsonl", *((number, "Ants") for number in range(6000)))
    command = [*ANTHEAP, "index", path, "--collection", collection.name]
    with subprocess.Popen(command, env=environment(**servers | {"namespace": namespace})) as run:
        while not engine.exists(index=collection.alias, id="0"):
            assert run.poll() is None
            time.sleep(0.02)
        readers = psutil.Process(run.pid).children()
        run.kill()
    records = index(path).records
    assert records["unchanged"] > 0 and records["added"] > 0
    assert records.total() == engine.count(index=collection.alias)["count"] == 6000
    assert readers and not survivors(readers)
