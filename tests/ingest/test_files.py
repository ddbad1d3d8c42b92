import os
from pathlib import Path

from service.ingest.upkeep import remove_documents
from tests.ingest.support import stored, write


def test_files_that_number_from_one_keep_their_records_apart(tmp_path, index, titles):
    a = write(tmp_path / "a.jsonl", (1, "Ants"), (2, "Shared"))
    write(tmp_path / "b.jsonl", (1, "Bees"), (2, "Shared"), (3, "Wasps"))
    report = index(tmp_path, a)
    assert (report.records, report.renamed) == ({"added": 4, "duplicate": 1}, 1)
    [longer] = titles().keys() - {"1", "2", "3"}
    assert titles() == {"1": "Ants", longer: "Bees", "2": "Shared", "3": "Wasps"}

    write(a, (4, "Moths"))
    write(tmp_path / "b.jsonl", (1, "Honey bees"), (2, "Shared"), (3, "Wasps"))
    index(tmp_path)
    assert titles() == {longer: "Honey bees", "2": "Shared", "3": "Wasps", "4": "Moths"}


def test_indexing_again_touches_only_what_changed(tmp_path, monkeypatch, engine, collection, index):
    rows = [("doc-7", "Ants"), {"title": "Bees"}, {"title": "Wasps"}]
    path = write(tmp_path / "in" / "a.jsonl", *rows)
    index(path)
    before = stored(engine, collection)

    monkeypatch.chdir(path.parent)
    os.utime(path)
    assert index(Path("a.jsonl")).files_skipped == 1
    moved = path.rename(tmp_path / "renamed.jsonl")
    assert index(moved).files_skipped == 1

    write(moved, {"title": "Hornets"}, {"title": "Bees", "abstract": "Honey"}, rows[0])
    write(path, ("doc-7", "Another file at the old path"))
    assert index(path, moved).records == {"added": 2, "updated": 1, "unchanged": 1, "removed": 1}
    after = stored(engine, collection)
    assert len(after) == 4 and after["doc-7"]["_seq_no"] == before["doc-7"]["_seq_no"]


def test_bad_files_and_records_are_named_and_cost_nothing_else(tmp_path, index, titles):
    good = write(tmp_path / "good.jsonl", (1, "Ants"), (2, "Bees"), (3, "Wasps"))
    index(good)
    write(good, (1, "Red ants"), '{"id": 2, "tit')
    write(tmp_path / "empty.jsonl")
    (tmp_path / "junk.bin").write_bytes(bytes(range(256)))
    (tmp_path / ".hidden").write_bytes(bytes(range(256)))
    (tmp_path / "dangling.jsonl").symlink_to("nowhere")
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.jsonl")

    for _ in range(2):
        failures = {(Path(each.source).name, each.where) for each in index(tmp_path).failures}
        whole = ["empty.jsonl", "junk.bin", "dangling.jsonl", "pipe.jsonl", "good.jsonl"]
        assert failures == {(name, "") for name in whole} | {("good.jsonl", "line 2")}
        assert titles() == {"1": "Red ants", "2": "Bees", "3": "Wasps"}


def test_a_record_that_was_always_bad_does_not_hold_up_removals(tmp_path, index, titles):
    index(write(tmp_path / "a.jsonl", {"title": "Atns"}, "{"))
    report = index(write(tmp_path / "a.jsonl", {"title": "Ants"}, "{"))
    assert list(titles().values()) == ["Ants"] and len(report.failures) == 1


def test_a_file_overwritten_by_another_export_costs_nothing_unasked(tmp_path, index, titles):
    index(write(tmp_path / "scopus.jsonl", *((f"a{n}", "Ants") for n in range(30))))
    write(tmp_path / "scopus.jsonl", *((f"b{n}", "Bees") for n in range(40)))
    for _ in range(2):
        [failure] = index(tmp_path).failures
        assert "30 missing records were kept" in failure.reason and len(titles()) == 70
    assert index(tmp_path, force=True).records == {"unchanged": 40, "removed": 30}


def test_a_document_is_known_by_its_file(tmp_path, index, titles):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "notes.md").write_text("# Ants\n\nThey sort their brood.")
    index(tmp_path)
    before = titles()
    (tmp_path / "b" / "notes.md").write_text("# Bees\n\nThey dance.")
    index(tmp_path)
    assert titles().keys() == before.keys() and sorted(titles().values()) == ["Ants", "Bees"]


def test_a_new_mapping_or_force_reads_an_unchanged_file(tmp_path, index, titles):
    path = write(tmp_path / "a.jsonl", {"id": 1, "title": "Ants", "judul": "Semut"})
    index(path)
    index(path, mapping={"title": "judul"})
    assert titles() == {"1": "Semut"}
    assert index(path, mapping={"title": "judul"}, force=True).records == {"unchanged": 1}


def test_records_outlive_their_files_until_asked(tmp_path, engine, collection, index, titles):
    paths = [write(tmp_path / f"{n}.jsonl", (n, "Ants")) for n in ("in/a", "in/b", "in/c", "inn/d")]
    index(tmp_path)
    paths[0].unlink()
    paths[3].unlink()
    assert index(tmp_path / "in").records == {}
    index(tmp_path / "in", prune=True)
    assert titles().keys() == {"in/b", "in/c", "inn/d"}

    report = remove_documents(engine, collection, ["in/b", "nope"], [str(paths[2]), "/elsewhere"])
    assert [failure.source for failure in report.failures] == ["nope", "/elsewhere"]
    assert titles().keys() == {"inn/d"}


def test_real_files_are_all_indexed_or_reported(shared, engine, collection, index):
    folder = shared / "data" / "files"
    report = index(folder / "pdf", folder / "ris", folder / "oai")
    assert {Path(failure.source).stem for failure in report.failures} == {
        "password_is_openpassword",
        "scanned_no_text_huckfinn",
        "sickle_badResumptionToken",
        "zenodo_10_badResumptionToken_http422",
    }
    assert report.supplied.total() == 8 + 90 + 181
    held = report.records["added"] - report.records["removed"]
    assert engine.count(index=collection.alias)["count"] == held
