"""Builds small problems in each format. Most ask for the sum of two numbers."""

from pathlib import Path

READ = "a, b = map(int, input().split())\n"
RIGHT = READ + "print(a + b)\n"
# This checker follows testlib's convention, and accepts the sum with plus signs in front of it.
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
    """Returns a program that fails just the tests whose first number is one of these."""
    return READ + f"print(a + b + (a in {firsts}))\n"


def write(root, files):
    """Writes files under `root`. A path as a value makes a link, and None removes the file."""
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


def sum_tests(firsts, endings=(".in", ".ans")):
    """Returns a test for each stem in `firsts`, whose input is that stem's number and 100."""
    return {
        stem + ending: text
        for stem, first in firsts.items()
        for ending, text in zip(endings, (f"{first} 100\n", f"{first + 100}\n"), strict=True)
    }


def kattis(settings="", **groups):
    """Returns a Kattis package. Each group lists its tests' first numbers. The sample's is 0."""
    firsts = {
        f"data/secret/{group}/{first}": first
        for group, numbers in (groups or {"all": [1, 2]}).items()
        for first in numbers
    }
    tests = sum_tests({"data/sample/0": 0, **firsts})
    return {"problem.yaml": settings, "submissions/accepted/right.py": RIGHT, **tests}


def polygon(tests, groups="", judging="", assets="", files=""):
    """`tests` has each test's attributes. Test 1 is a sample, and test N's first number is N."""
    listed = "".join(f"<test {attrs}/>" for attrs in ['sample="true" ' + tests[0], *tests[1:]])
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
    return {
        "problem.xml": xml,
        "check.py": CHECKER,
        "main.py": RIGHT,
        **sum_tests(firsts, ("", ".a")),
    }
