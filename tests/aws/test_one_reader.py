"""Every way in gives the same answer, or the same error."""

import base64
import json

import pytest

from tests.support.command import answerkey
from tests.support.files import ACCEPTED, REFUSED, stem
from tests.support.lambdas import invoke, request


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
