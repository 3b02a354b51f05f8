"""The zip in which the students' pages go back to Moodle or Canvas."""

import io
import re
from html.parser import HTMLParser
from pathlib import PurePosixPath

from answerkey.zips import zip_writer
from answerkey_tools.gradebook import canvas, moodle
from answerkey_tools.gradebook.students import Student
from answerkey_tools.hand_ins.layouts import Layout

_REPLY_NAME = {
    Layout.MOODLE: moodle.reply_name,
    Layout.CANVAS: canvas.reply_name,
    Layout.CANVAS_ANONYMOUS: canvas.reply_name,
}


def reply_names(student: Student) -> list[str]:
    """There is one for each assignment in which the student's system can take a page."""
    hand_ins = student.hand_ins_from(*_REPLY_NAME)
    names = {one.id: name for one in hand_ins if (name := _REPLY_NAME[one.layout](one))}
    return list(names.values())


def unreachable(students: list[Student]) -> list[Student]:
    """Those whom the zip will miss, though it is made for the system of their class."""
    if not any(student.hand_ins_from(*_REPLY_NAME) for student in students):
        return []
    return [student for student in students if not reply_names(student)]


def zip_of(pages: dict[Student, str], names: dict[Student, str]) -> bytes:
    packed = io.BytesIO()
    with zip_writer(packed) as add:
        for student, page in pages.items():
            for name in reply_names(student) or [PurePosixPath(names[student]).name]:
                text = _PlainText.of(page) if name.endswith(".txt") else page
                add(name.encode(errors="replace").decode(), text.encode())
    return packed.getvalue()


class _PlainText(HTMLParser):
    _BEFORE = (
        dict.fromkeys(("h1", "h2", "h3", "h4", "p", "table"), "\n\n")
        | dict.fromkeys(("pre", "tr"), "\n")
        | dict.fromkeys(("td", "th"), " | ")
        | {"small": " ("}
    )

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.is_preformatted = False

    @classmethod
    def of(cls, page: str) -> str:
        reader = cls()
        reader.feed(page.partition("<main>")[2])
        text = "".join(reader.pieces).replace("\n | ", "\n")
        return re.sub(r" +(?=\n| [|(])", "", text).strip() + "\n"

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.pieces.append(self._BEFORE.get(tag, ""))
        self.is_preformatted |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        self.pieces.append(")" if tag == "small" else "")
        self.is_preformatted &= tag != "pre"

    def handle_data(self, data: str) -> None:
        if self.is_preformatted or data != "\n":
            self.pieces.append(data if self.is_preformatted else data.replace("\n", " "))
