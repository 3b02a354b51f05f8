from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROBLEMS = sorted(path.name for path in ROOT.glob("samples/*/"))
SAMPLES = [
    (path.parent.name, path.read_bytes(), path.with_suffix(".out").read_bytes())
    for path in sorted(ROOT.glob("samples/*/*.in"))
]


def sample(problem):
    """The first official input and its answer."""
    return next((given, answer) for name, given, answer in SAMPLES if name == problem)


def line(numbers):
    return " ".join(map(str, numbers)) + "\n"


def cases(*rows):
    return (f"{len(rows)}\n" + "".join(f"{len(row)}\n{line(row)}" for row in rows)).encode()


def rows_of(output):
    return [list(map(int, row.split())) for row in output.splitlines()]


ACCEPTED = sorted(ROOT.glob("tests/inputs/accept/*/*.in"))
REFUSED = sorted(ROOT.glob("tests/inputs/refuse/*/*.in"))


def stem(path):
    return path.stem
