"""Times every workload, beside any peers: solvers.py [PROBLEM=EXECUTABLE ...]."""

import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import answerkey
from answerkey import problems
from answerkey.problems.generators import Dice, Generator
from answerkey.text import digits
from answerkey.text.reader import read
from benchmarks.timing import ANSWERKEY, best_ms, peak_mib, print_headings, print_row, process

CHART = Path("build/benchmark.png")


@dataclass
class Times:
    name: str
    warm: float
    process: float
    peer: float | None


def main(arguments: list[str]) -> None:
    peers = [argument.partition("=")[::2] for argument in arguments]
    if not answerkey.COMPILED or any(name not in problems.names() for name, _ in peers):
        sys.exit("this needs the compiled build, and peers as PROBLEM=EXECUTABLE")
    print_headings(
        *("workload", "read", "solve", "print", "warm call", "copy", "10× size"),
        *("process", "MiB", "fastest peer", "÷ warm call", "÷ process"),
    )
    results = [
        measure_apart(problem, name, [path for owner, path in peers if owner == problem.name])
        for problem in map(problems.load, problems.names())
        for name, shape in problem.shapes.items()
        if shape.size is None
    ]
    if ratios := [times.peer / times.warm for times in results if times.peer]:
        mean = statistics.geometric_mean(ratios)
        print(f"\nPeer ÷ warm call: geometric mean {mean:.1f}×, worst {min(ratios):.1f}×.")
    print("Milliseconds. A peer is timed as a whole process; the warm call is not.")
    draw(results)


def workload(problem: problems.Problem, shape: Generator, scale: float = 1) -> bytes:
    return problem.format.write(*shape.make(Dice(1), int(scale * problem.format.count.high)))


def measure_apart(problem: problems.Problem, name: str, peers: list[str]) -> Times:
    """In a new process: memory left over from larger inputs would flatter the warm call."""
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh,
    ):
        file, larger_file = Path(folder, "1.in"), Path(folder, "10.in")
        file.write_bytes(workload(problem, problem.shapes[name]))
        larger_file.write_bytes(workload(problem, problem.shapes[name], 10))
        return fresh.submit(measure, problem.name, name, file, larger_file, peers).result()


def measure(problem_name: str, name: str, file: Path, larger_file: Path, peers: list[str]) -> Times:
    problem, data = problems.load(problem_name), file.read_bytes()
    given = read(problem.format, data)
    answers, output = problem.answer(given), answerkey.solve(problem.name, data)
    command = [ANSWERKEY, "solve", problem.name]
    peak = peak_mib([*command, str(file)])
    reading, solving, printing, copying, warm, whole, *others = best_ms(
        lambda: read(problem.format, data),
        lambda: problem.answer(given),
        lambda: digits.print_rows(answers, given.bounds),
        lambda: (bytearray(data), bytearray(output)),
        lambda: answerkey.solve(problem.name, data),
        process(command, file),
        *(process([peer], file) for peer in peers),
        rounds=7,
        runs=2,
    )
    for peer in peers:
        if subprocess.check_output([peer], input=data).split() != output.split():
            sys.exit(f"{peer} disagrees on {name}")

    def ten_calls() -> None:
        """As long as one call at ten times the size, and so as exposed to noise."""
        for _ in range(10):
            answerkey.solve(problem.name, data)

    tenfold = larger_file.read_bytes()
    ten, larger = best_ms(ten_calls, lambda: answerkey.solve(problem.name, tenfold))
    fastest = min(others, default=None)
    print_row(
        *(f"{problem.name} {name}", reading, solving, printing, warm, f"{copying:.2f}"),
        *(f"{10 * larger / ten:.1f}×", whole, round(peak)),
        *((fastest, f"{fastest / warm:.1f}×", f"{fastest / whole:.1f}×") if fastest else "---"),
    )
    return Times(f"{problem.name} {name}", warm, whole, fastest)


def draw(results: list[Times]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5.5), layout="constrained")
    axes = figure.subplots()
    series = {
        "answerkey, warm call": ("o", [times.warm for times in results]),
        "answerkey, whole process": ("D", [times.process for times in results]),
        "fastest peer, whole process": ("s", [times.peer or float("nan") for times in results]),
    }
    for label, (marker, values) in series.items():
        axes.scatter(
            values, [times.name for times in results], marker=marker, label=label, zorder=2
        )
    axes.set(xscale="log", xlabel="milliseconds at the judge's largest size (log scale)")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.invert_yaxis()
    axes.grid(color="0.9")
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(CHART, dpi=110)
    print(f"The chart is {CHART}.")


if __name__ == "__main__":
    main(sys.argv[1:])
