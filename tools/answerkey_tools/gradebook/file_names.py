"""Names a gradebook's files, so that they are safe and distinct on any file system."""

import re
from collections.abc import Iterable
from itertools import count
from typing import TypeVar

from answerkey_tools.gradebook.students import Student

T = TypeVar("T")
JSON = "gradebook.json"
MARKS = "marks.csv"
INDEX = "index.html"
FEEDBACK_ZIP = "feedback.zip"
WORKSHEET = "worksheet.csv"
COPIES = "copies.html"
FEEDBACK = "feedback"
PROGRAMS = "counted-programs"
ALWAYS_WRITTEN = (JSON, MARKS, INDEX, FEEDBACK_ZIP)
ALL = (*ALWAYS_WRITTEN, WORKSHEET, COPIES, FEEDBACK, PROGRAMS)


def page_names(students: Iterable[Student]) -> dict[Student, str]:
    stems = distinct_stems({student: student.label for student in students})
    return {student: f"{FEEDBACK}/{stem}.html" for student, stem in stems.items()}


def distinct_stems(labels: dict[T, str]) -> dict[T, str]:
    stems, taken = {}, set()
    for owner, label in labels.items():
        base = "_".join(re.findall(r"\w[\w-]*", label))[:50] or "unnamed"
        candidates = (base if number == 1 else f"{base}_{number}" for number in count(1))
        stems[owner] = next(stem for stem in candidates if stem.casefold() not in taken)
        taken.add(stems[owner].casefold())
    return stems
