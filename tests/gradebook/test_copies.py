"""Programs that are the same but for comments, layout and names."""

from pathlib import Path

import pytest

from answerkey_tools.gradebook.copies import shape_of
from answerkey_tools.hand_ins.kinds import classify
from answerkey_tools.judge import languages
from tests.gradebook.echoing import RIGHT, SHORT
from tests.support.zips import read_tree


def shape(ending, text):
    [file] = classify(f"a.{ending}", lambda size: text.encode()[:size], languages.load())
    return shape_of(file, file.language)


@pytest.mark.parametrize(
    ("ending", "original", "copy", "other"),
    [
        (
            "py",
            "a = f('x')\nprint(a)",
            '"""Mine."""\nsum=g("x") # c\n\nprint( sum )',
            "a = f('y')\nprint(a)",
        ),
        (
            "cpp",
            "#define ll long\nint main() { ll a, b; return a-b; }",
            "#define L long // c\nint\nmain ()\n{/* c */L x,y;return x - y;}",
            "#define ll long\nint main() { ll a, b; return b-a; }",
        ),
        (
            "java",
            "class A { int f(int n) { return n; } }",
            "/** B */ class B{\nint g(int m){return m;}}",
            "class A { int f(int n) { return 1; } }",
        ),
        (
            "pas",
            "var a: int64; begin read(a) end.",
            "VAR N:Int64; {c}\nBegin Read(n) End.",
            "var a: int64; begin read(a, a) end.",
        ),
    ],
)
def test_what_a_copy_may_change(ending, original, copy, other):
    assert shape(ending, original) == shape(ending, copy) != shape(ending, other)


def test_a_pair_is_shown_to_the_coach_alone(gradebook):
    renamed = b"# <mine>\n" + RIGHT.replace(b"row", b"each")
    files = {"class/ann.py": RIGHT, "class/bob.txt": renamed, "class/eve.py": SHORT}
    result, page = gradebook(files), Path("out/copies.html").read_text()
    assert [who for who, notes in result.attention.items() if notes] == ["ann", "bob"]
    assert (page.count("<pre>"), "&lt;mine&gt;" in page, "by chance" in page) == (2, True, True)
    assert "bob" not in result.pages["ann"]
    programs = Path("out/counted-programs/rate-limiter")
    assert read_tree(programs) == {"ann/ann.py": RIGHT, "bob/bob.py": renamed, "eve/eve.py": SHORT}
    gradebook({}, "class/ann.py")
    assert ([*programs.iterdir()], Path("out/copies.html").exists()) == ([programs / "ann"], False)
