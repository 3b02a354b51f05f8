"""The results and files that users stored with a release still open."""

import json
import shutil

import pytest

from tests.released import stored_by
from tests.released.stack import serve
from tests.support.command import answerkey
from tests.support.files import ROOT
from tests.support.zips import read_tree, unzipped, write_tree, zipped

REPORT = "answerkey-report.json"
FIRST, SECOND = stored_by("d645cb9"), stored_by("5501466")
BUCKET, HEADERS = read_tree(FIRST / "bucket"), json.loads((FIRST / "headers.json").read_bytes())
FOLDER, SET = read_tree(FIRST / "answers"), BUCKET["inputs/coffee-break/set.zip"]
ZIP_RESULT = BUCKET["results/coffee-break/set.zip.out.zip"]
NEW_INPUT, NEW_ANSWER = b"1\n2\n6 0\n", b"6 3\n"


@pytest.fixture
def work(tmp_path, monkeypatch):
    """The current folder, which holds the set that the releases answered."""
    monkeypatch.chdir(tmp_path)
    write_tree(tmp_path / "set", unzipped(SET))
    return write_tree(tmp_path, {"set.zip": SET})


@pytest.fixture
def stored(cloud):
    """The release's bucket. Each upload's event waits in the queue, as a duplicate."""
    objects = dict(BUCKET)
    for key in sorted(objects):  # inputs come before results
        put = cloud.s3.put_object(Bucket=cloud.bucket, Key=key, Body=objects[key], **HEADERS[key])
        if key.startswith("inputs/"):
            # S3 chooses the version's ID, so this one field of the record has to follow it.
            record = f"results/{key.removeprefix('inputs/')}.json"
            version = json.loads(objects[record])["source_version"]
            objects[record] = objects[record].replace(version.encode(), put["VersionId"].encode())
    return cloud


def history(cloud):
    found = cloud.s3.list_object_versions(Bucket=cloud.bucket)
    return found["Versions"], found.get("DeleteMarkers")


def answers_in(files):
    """Of the report it keeps what cannot differ between two runs."""
    tests = json.loads(files[REPORT])["tests"]
    return files | {REPORT: [(t["input"], t["answer"], t["status"], t["sha256"]) for t in tests]}


def test_a_duplicate_event_leaves_stored_results_untouched(stored):
    before = history(stored)
    assert stored.receive()
    assert stored.drain() == 0
    assert history(stored) == before


@pytest.mark.parametrize("name", ["a.in", "bad.in", "set.zip"])
def test_the_same_upload_gives_the_same_results(stored, name):
    path = f"coffee-break/{name}"
    released = stored.record(path)
    released["source_version"] = stored.put(path, BUCKET[f"inputs/{path}"])["VersionId"]
    assert stored.drain() == 0
    if name == "set.zip":
        answers = unzipped(stored.results()[f"{path}.out.zip"])
        assert answers_in(answers) == answers_in(unzipped(ZIP_RESULT))
    else:
        assert stored.results().get(f"{path}.out") == BUCKET.get(f"results/{path}.out")
    today = stored.record(path)
    for field in ("status", "source_key", "source_etag", "source_version", "answer_key"):
        assert today[field] == released[field], field


def test_a_new_upload_replaces_stored_results(stored):
    stored.put("coffee-break/a.in", b"1\n1\nx\n")
    stored.put("coffee-break/bad.in", NEW_INPUT)
    stored.put("coffee-break/set.zip", zipped({"1.in": NEW_INPUT}))
    assert stored.drain() == 0
    results = stored.results()
    assert "coffee-break/a.in.out" not in results
    assert results["coffee-break/bad.in.out"] == NEW_ANSWER
    assert unzipped(results["coffee-break/set.zip.out.zip"])["1.out"] == NEW_ANSWER
    records = [stored.record(f"coffee-break/{name}") for name in ("a.in", "bad.in", "set.zip")]
    assert [record["status"] for record in records] == ["failed", "solved", "solved"]


def test_an_interrupted_run_resumes_and_accepts_the_stored_results(work, stored):
    shutil.copytree(FIRST / "interrupted", work / "out")
    before = history(stored)
    with serve(stored, on_upload=stored.drain) as env:
        words = ["batch", "coffee-break", "set", "--out", "out", "--stack", "mine"]
        assert answerkey(*words, env=env, timeout=60).returncode == 0
    assert history(stored) == before  # nothing was uploaded or solved again
    assert answers_in(read_tree(work / "out")) == answers_in(FOLDER)  # and `.answerkey-run` is gone


@pytest.mark.parametrize("earlier", [FOLDER, unzipped(ZIP_RESULT)], ids=["folder", "zip"])
def test_batch_knows_its_own_answers_by_a_stored_report(work, earlier):
    write_tree(work / "set", {"1.in": NEW_INPUT, "2.in": b"1\n1\nx\n"})
    write_tree(work / "out", {**earlier, "3.out": b"edited by the user"})
    assert answerkey("batch", "coffee-break", "set", "--out", "out").returncode == 1
    today = read_tree(work / "out")
    statuses = [test["status"] for test in json.loads(today.pop(REPORT))["tests"]]
    assert statuses == ["solved", "failed", "failed"]
    assert today == {"1.out": NEW_ANSWER, "3.out": b"edited by the user"}


def test_check_accepts_a_stored_zip_of_answers(work):
    write_tree(work, {"set.zip.out.zip": ZIP_RESULT})
    assert answerkey("check", "coffee-break", "set.zip", "set.zip.out.zip").returncode == 0


def test_batch_knows_its_own_answers_by_a_stored_journal(work):
    shutil.copytree(SECOND / "killed", work / "out")
    write_tree(work / "set", {"1.in": NEW_INPUT})
    assert answerkey("batch", "coffee-break", "set", "--out", "out").returncode == 0
    today = read_tree(work / "out")
    assert (today["1.out"], ".answerkey-written" in today) == (NEW_ANSWER, False)


@pytest.mark.parametrize("out", ["package", "package.zip"])
def test_a_stored_package_is_replaced_unless_it_was_changed(work, tiny_problems, out):
    stored = unzipped((SECOND / "package.zip").read_bytes())

    def package_over(files):
        write_tree(work, {out: zipped(files)}) if ".zip" in out else write_tree(work / out, files)
        words = ["package", "rate-limiter", "--format", "polygon", "--out", work / out]
        return answerkey(*words, cwd=ROOT)

    assert package_over({**stored, "problem.yaml": b"edited by the user"}).returncode == 2
    assert package_over(stored).returncode == 0
    today = unzipped((work / out).read_bytes()) if ".zip" in out else read_tree(work / out)
    assert ("problem.xml" in today, "problem.yaml" in today) == (True, False)
    assert json.loads(today["answerkey-package.json"])["format"] == 1
