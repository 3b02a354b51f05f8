"""Small problems in each form. Most ask for the sum of two numbers."""

from pathlib import Path

READ = "a, b = map(int, input().split())\n"
RIGHT = READ + "print(a + b)\n"
# A checker as testlib's are called, which takes the sum with any sign in front of it.
CHECKER = """import sys
given, output, answer = (open(name).read().strip() for name in sys.argv[1:4])
if output.lstrip("+") != answer:
    sys.exit(f"wrong answer {given} is not {output}")
"""
VALIDATOR = """import sys
answer, output, folder = open(sys.argv[2]).read().strip(), sys.stdin.read().strip(), sys.argv[3]
def say(name, text): print(text, file=open(folder + name, "w"))
{}
sys.exit(42 if output.lstrip("+") == answer else 43)
"""


def wrong_on(*firsts):
    """A program that fails just the tests whose first number is one of these."""
    return READ + f"print(a + b + (a in {firsts}))\n"


def write(root, files):
    """A value that is a path makes a link, and None removes the file."""
    root.mkdir(exist_ok=True)
    for name, data in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        if isinstance(data, Path):
            path.symlink_to(data)
        elif data is not None:
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return root


def sums(firsts, endings=(".in", ".ans")):
    """A test for each stem, whose first number is given and whose second is 100."""
    return {
        stem + ending: text
        for stem, first in firsts.items()
        for ending, text in zip(endings, (f"{first} 100\n", f"{first + 100}\n"), strict=True)
    }


def kattis(settings="", **groups):
    """A sample that starts with 0, and in each group the tests that start with its numbers."""
    firsts = {
        f"data/secret/{group}/{first}": first
        for group, own in (groups or {"all": [1, 2]}).items()
        for first in own
    }
    tests = sums({"data/sample/0": 0, **firsts})
    return {"problem.yaml": settings, "submissions/accepted/right.py": RIGHT, **tests}


def polygon(tests, groups="", judging="", assets="", files=""):
    """`tests` has each one's attributes. The first is a sample, and test N starts with N."""
    listed = "".join(f"<test {one}/>" for one in ['sample="true" ' + tests[0], *tests[1:]])
    xml = f"""<problem><names><name language="english" value="A + B"/></names>
    <judging {judging}><testset name="tests">
      <time-limit>9000</time-limit><memory-limit>268435456</memory-limit>
      <test-count>{len(tests)}</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>{listed}</tests><groups>{groups}</groups>
    </testset></judging>
    <files>{files}</files>
    <assets><checker type="testlib"><source path="check.py" type="python.3"/></checker>{assets}
      <solutions><solution tag="main"><source path="main.py"/></solution></solutions>
    </assets></problem>"""
    firsts = {f"tests/{number:02}": number for number in range(1, len(tests) + 1)}
    return {"problem.xml": xml, "check.py": CHECKER, "main.py": RIGHT, **sums(firsts, ("", ".a"))}
