"""A line above the data may be a mistyped number of cases, so it is never skipped in silence."""

import pytest

import answerkey
from tests.support.files import sample

SAMPLE_INPUT = sample("coffee-break")[0].decode()


@pytest.mark.parametrize(
    ("text", "messages"),
    [
        ("w\n1\n2\n1\n7\n", ["line 1 (`w`) was skipped as a title"]),
        ("\r\n```\r\n#\r\n\r\n[1]\r\n2\r\n1 7", ["line 3 (`#`) was skipped as a title"]),
        ("\ufeffВвод\n1 2 1 7".encode("utf-16-le"), ["line 1 (`Ввод`) was skipped as a title"]),
        ("A\n\n%s\x1b\n1 2 1 7", ["2 lines were skipped as titles, down to line 3 (`%s\\x1b`)"]),
        ("~~~ two words\n1 2 1 7", ["line 1 (`~~~ two words`) was skipped as a title"]),
        ("\ufeff\n```text\n[1]\n2\n1,7\n```", []),
    ],
    ids=ascii,
)
def test_a_skipped_line_is_logged(caplog, text, messages):
    assert (answerkey.solve("coffee-break", text), caplog.messages) == (b"4 7\n", messages)


@pytest.mark.parametrize("count", ["З", "з", "б", "S", "w", "three", "#"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16"])
def test_a_letter_for_the_count_is_refused_at_its_line(count, encoding):
    with pytest.raises(answerkey.InputError, match="number of cases") as raised:
        answerkey.solve("coffee-break", (count + SAMPLE_INPUT[1:]).encode(encoding))
    assert raised.value.line == 1


@pytest.mark.parametrize(
    ("problem", "text", "line"),
    [("coffee-break", "w\n2\n1\n5\n", 4), ("rate-limiter", "X / Y\n1\n5\n", 2)],
)
def test_any_other_refusal_tells_of_the_skipped_line(problem, text, line):
    with pytest.raises(answerkey.InputError, match=r"; line 1 \(`.+`\) was skipped") as raised:
        answerkey.solve(problem, text)
    assert raised.value.line == line
