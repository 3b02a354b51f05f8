import shutil

import pytest

pytest.register_assert_rewrite("tests.released.pinned")

from tests.released.pinned import DATA  # noqa: E402


@pytest.fixture
def work(tmp_path, monkeypatch):
    """The current folder, which holds a copy of `data/files`."""
    monkeypatch.chdir(folder := shutil.copytree(DATA / "files", tmp_path / "work"))
    return folder
