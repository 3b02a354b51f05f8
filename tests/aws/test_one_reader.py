"""Every way in gives the same answer, or the same error."""

import base64
import json
from urllib.parse import unquote

import pytest

from tests.support.command import answerkey
from tests.support.files import ACCEPTED, REFUSED, stem
from tests.support.lambdas import invoke, request
from tests.support.zips import zipped


@pytest.mark.parametrize("path", ACCEPTED + REFUSED, ids=stem)
def test_the_ways_in_agree(path, cloud):
    problem, data = path.parent.name, path.read_bytes()
    command = answerkey("solve", problem, path)
    reply = request("POST", f"/{problem}/solve", data)
    direct = invoke(problem, {"input_base64": base64.b64encode(data).decode()})
    cloud.put(f"{problem}/a", data)
    cloud.drain()
    if path in ACCEPTED:
        stored = cloud.results()[f"{problem}/a.out"]
        assert command.stdout == reply.body == direct["output"].encode() == stored
    else:
        assert reply.json() == direct["error"] == cloud.record(f"{problem}/a")["error"]
        assert command.stderr.decode() == f"answerkey: {direct['error']['detail']}\n"


@pytest.mark.parametrize(("text", "code"), [("1\n1\n5\n", 0), ("1\n1\n05 \n", 1)])
def test_validate_on_each_way_in(text, code):
    command = answerkey("validate", "coffee-break", "--json", given=text.encode())
    direct = invoke("coffee-break", {"operation": "validate", "input": text})
    assert (
        json.loads(command.stdout)
        == direct
        == request("POST", "/coffee-break/validate", text.encode()).json()
    )
    assert command.returncode == code
    assert answerkey("validate", "coffee-break", given=text.encode()).stdout.startswith(
        b"invalid" if code else b"valid"
    )


def test_a_skipped_title_is_told_on_each_way_in(cloud):
    text, notice = "ж%\r\n1\n2\n1\n7\n", "line 1 (`ж%`) was skipped as a title"
    as_text = request("POST", "/coffee-break/solve", text.encode())
    assert (as_text.body, unquote(as_text.headers["Notice"])) == (b"4 7\n", notice)
    assert as_text.headers["Notice"].isascii()
    for operation in ("solve", "check", "explain"):
        fields = {"input": text, "output": "4 7", "at": 1}
        direct = invoke("coffee-break", {"operation": operation, **fields})
        assert request("POST", f"/coffee-break/{operation}", fields).json() == direct
        assert direct["notice"] == notice
    cloud.put("coffee-break/a", text.encode())
    cloud.put("coffee-break/a.zip", zipped({"1.in": text}))
    cloud.drain()
    assert cloud.record("coffee-break/a")["notice"] == notice
    assert cloud.record("coffee-break/a.zip")["report"]["tests"][0]["notice"] == notice
