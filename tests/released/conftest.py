import os
import shutil
from pathlib import Path

import pytest

import answerkey
from tests.released.pinned import DATA
from tests.support.files import ROOT


@pytest.fixture
def work(tmp_path, monkeypatch):
    """The current folder, which holds a copy of `data/files`."""
    monkeypatch.chdir(folder := shutil.copytree(DATA / "files", tmp_path / "work"))
    return folder


@pytest.fixture
def record(tmp_path, monkeypatch):
    """The guide's problem, in a copy of the package that new processes import."""
    package = shutil.copytree(Path(answerkey.__file__).parent, tmp_path / "answerkey")
    (folder := package / "problems/running_maximum").mkdir()
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{ROOT}", prepend=os.pathsep)
    return shutil.copy(DATA / "d645cb9/guide/record.py.txt", folder / "__init__.py")
