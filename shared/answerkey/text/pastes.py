"""Recognises what people paste along with an input: titles, an output, JSON, a judge's report."""

import re

from answerkey.messages import N_, _
from answerkey.text import decode

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_LOOKS_LIKE_DIGITS = re.compile(r"\W*[OoIlОоЗз]+\W*")
_BLANK_OR_FENCE = re.compile(r'[\s\ufeff]*(?:[`~]{3,}+ ?\S*+(?: \w+="[^"]*")*\s*)?')
_TITLE = re.compile(
    r"""\W* (?:```|~~~) [ ]? [a-z]\S* (?:[ ]\w+="[^"]*")* \s*  # a code fence with a label
    | [\W_]*
    (?: (?:sample|example|test|пример|тест) (?:\s+(?:input|case))? \s*[#№]? | input \s*[#№] )
    \s*\d{1,3} (?:\W+input)? (?:\W*copy)? [\W_]*""",
    re.IGNORECASE | re.VERBOSE,
)
OUTPUT_TITLE = re.compile(r"\D*(output|answer|expected|выход|вывод|ответ|输出|出力)", re.IGNORECASE)
_NON_INPUTS = {
    r'\A[^\w{]*+(json[\[\s]*)?\{\s*"[^"]*"\s*:': N_(
        "the text is JSON: keep only the input, with real line breaks"
    ),
    r"^\W*(verdict|вердикт|(time|время): *\d+ *(ms|мс)|participant.s output|jury.s answer)": N_(
        "the text is a judge's report: keep only the lines of its input"
    ),
}


def describe_non_input(text: str) -> str | None:
    """Returns a message that says what to keep, if the text is JSON or a judge's report."""
    for pattern, message in _NON_INPUTS.items():
        if re.search(pattern, text, re.IGNORECASE | re.MULTILINE):
            return _(message)
    return None


def blank_titles(text: str) -> str:
    """Turns the title lines at the top into spaces."""
    end = next((line.start() for line in _LINE.finditer(text) if not _is_title(line[0])), 0)
    return _LINE.sub(lambda line: " " * len(line[0]), text[:end]) + text[end:]


def find_title_lines(text: str) -> list[re.Match[str]]:
    """Finds the skipped lines worth reporting in `text`, which ends at the first number."""
    whole_lines = (line for line in _LINE.finditer(text) if line.end() < len(text))
    return [line for line in whole_lines if not _BLANK_OR_FENCE.fullmatch(line[0])]


def _is_title(line: str) -> bool:
    """A line with a digit may be data, unless it is a code fence or is like `Sample 2`."""
    if not any(map(str.isdigit, line)):
        return not _LOOKS_LIKE_DIGITS.fullmatch(line)
    if len(line) > 200:
        return False
    raw = line.encode(errors="surrogateescape")
    readings = [line, *(raw.decode(code_page, "replace") for code_page in decode.CODE_PAGES)]
    return any(map(_TITLE.fullmatch, readings))
