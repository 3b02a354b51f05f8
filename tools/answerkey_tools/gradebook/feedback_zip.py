"""Builds the zip in which the students' pages go back to Moodle or Canvas."""

import io
import re
from html.parser import HTMLParser
from pathlib import PurePosixPath

from answerkey.zips import zip_writer
from answerkey_tools.gradebook import canvas, moodle
from answerkey_tools.gradebook.students import Student
from answerkey_tools.hand_ins.layouts import Layout

# Each system that can take feedback back has a function that names a hand-in's feedback file.
_NAMERS = {
    Layout.MOODLE: moodle.feedback_name,
    Layout.CANVAS: canvas.feedback_name,
    Layout.CANVAS_ANONYMOUS: canvas.feedback_name,
}


def find_unreachable(students: list[Student]) -> list[Student]:
    """Returns the students whom the zip will miss, if their class's system takes one at all."""
    if not any(student.hand_ins_from(*_NAMERS) for student in students):
        return []
    return [student for student in students if not _feedback_names(student)]


def build_zip(pages: dict[Student, str], page_names: dict[Student, str]) -> bytes:
    packed = io.BytesIO()
    with zip_writer(packed) as add:
        for student, page in pages.items():
            for name in _feedback_names(student) or [PurePosixPath(page_names[student]).name]:
                text = _to_plain_text(page) if name.endswith(".txt") else page
                add(name.encode(errors="replace").decode(), text.encode())
    return packed.getvalue()


def _feedback_names(student: Student) -> list[str]:
    """Returns a file name for each assignment in which the student's system can take a page."""
    names_by_id = {}
    for hand_in in student.hand_ins_from(*_NAMERS):
        if name := _NAMERS[hand_in.layout](hand_in):
            names_by_id[hand_in.id] = name
    return list(names_by_id.values())


def _to_plain_text(page: str) -> str:
    parser = _PlainTextParser()
    parser.feed(page.partition("<main>")[2])
    text = "".join(parser.pieces).replace("\n | ", "\n")
    return re.sub(r" +(?=\n| [|(])", "", text).strip() + "\n"


class _PlainTextParser(HTMLParser):
    _TEXT_BEFORE_TAG = (
        dict.fromkeys(("h1", "h2", "h3", "h4", "p", "table"), "\n\n")
        | dict.fromkeys(("pre", "tr"), "\n")
        | dict.fromkeys(("td", "th"), " | ")
        | {"small": " ("}
    )

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.is_preformatted = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.pieces.append(self._TEXT_BEFORE_TAG.get(tag, ""))
        if tag == "pre":
            self.is_preformatted = True

    def handle_endtag(self, tag: str) -> None:
        if tag == "small":
            self.pieces.append(")")
        elif tag == "pre":
            self.is_preformatted = False

    def handle_data(self, data: str) -> None:
        if self.is_preformatted:
            self.pieces.append(data)
        elif data != "\n":
            self.pieces.append(data.replace("\n", " "))
