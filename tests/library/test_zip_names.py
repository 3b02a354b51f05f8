"""Names in a zip are decoded even when the zip does not say how they are encoded."""

import zipfile

import pytest

from answerkey.testsets.files import open_files


def names_read(path, names):
    """zipfile writes only ASCII or flagged UTF-8, so the names are replaced afterwards."""
    placeholders = [chr(ord("V") + index) * len(name) for index, name in enumerate(names)]
    with zipfile.ZipFile(path, "w") as archive:
        for placeholder in placeholders:
            archive.writestr(zipfile.ZipInfo(placeholder), "1 1 5")
    data = path.read_bytes()
    for placeholder, name in zip(placeholders, names, strict=True):
        data = data.replace(placeholder.encode(), name)
    path.write_bytes(data)
    files = open_files(path)
    files.close()
    return files.names


@pytest.mark.parametrize(
    ("stem", "encoding"),
    [
        *(
            (stem, "cp866")
            for stem in [
                "я",
                "тур",
                "ТЕСТ",
                "А/1",
                "тест1",
                "ТЕСТЫ/01",
                "Задача А/1",
                "tests/пример",
            ]
        ),
        *((stem, "cp437") for stem in ["café/1", "übung", "größe", "año", "Müller", "José"]),
        *((stem, "utf-8") for stem in ["я", "é", "样例/1"]),
    ],
    ids=ascii,
)
def test_short_names(stem, encoding, tmp_path):
    names = [f"{stem}.in", f"{stem}.out"]
    assert names_read(tmp_path / "set.zip", [name.encode(encoding) for name in names]) == names


def test_utf8_names_stay_utf8_beside_a_code_page(tmp_path):
    names = ["тест.in".encode("cp866"), "тест.out".encode()]
    assert names_read(tmp_path / "set.zip", names) == ["тест.in", "тест.out"]
