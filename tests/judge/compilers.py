"""Helps to test the compilers that only `make slow` installs, in an old and a new version."""

import os
import shutil

import pytest

from tests.judge.grading import grade
from tests.support.files import ROOT

CONDA = ROOT / "build/compilers"  # where scripts/system_packages.sh puts the new versions
OLD = os.environ | {"PATH": "/usr/bin:/bin"}
NEW = os.environ | {
    "PATH": f"{CONDA}/lib/dotnet:{CONDA}/bin:{os.environ['PATH']}",
    "CONDA_PREFIX": str(CONDA),
}


def needs_in(environment, tool):
    is_installed = shutil.which(tool, path=environment["PATH"])
    return pytest.mark.skipif(not is_installed, reason=f"{tool} is not installed")


def grade_students(tmp_path, students, *options, **settings):
    """Returns the verdict and the detail of each student's only program."""
    files = {
        f"{student}/{name}": code
        for student, student_files in students.items()
        for name, code in student_files.items()
    }
    report = grade(tmp_path, files, *options, **settings)[1]
    assert sorted(name.partition("/")[0] for name in report) == sorted(students)
    return {name.partition("/")[0]: (row["verdict"], row["detail"]) for name, row in report.items()}


def assert_verdicts(tmp_path, accepted, failed, *options, **settings):
    """Grades the students. `failed` gives each one's files, verdict and a part of the detail."""
    students = accepted | {student: files for student, (files, _, _) in failed.items()}
    rows = grade_students(tmp_path, students, *options, **settings)
    expected = dict.fromkeys(accepted, ("accepted", ""))
    for student, (_, verdict, fragment) in failed.items():
        expected[student] = verdict, rows[student][1] if fragment in rows[student][1] else fragment
    assert rows == expected, {
        student: rows[student] for student in rows if rows[student] != expected[student]
    }
