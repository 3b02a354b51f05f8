"""Times every workload beside baseline.cpp and any peers: solvers.py [PROBLEM=EXECUTABLE ...]."""

import os
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import answerkey
from answerkey import buffers, problems
from answerkey.text import digits
from answerkey.text.reader import read
from benchmarks.timing import best_ms, compare, print_headings, print_row, process, timing
from benchmarks.workloads import workloads

BASELINE, CHART = Path("build/baseline"), Path("build/benchmark.png")


@dataclass
class Times:
    """`ours` and `baseline` are milliseconds."""

    problem: str
    workload: str
    ours: float
    baseline: float
    ratio: float
    growth: float


def main(arguments: list[str]) -> None:
    peers = [argument.partition("=")[::2] for argument in arguments]
    if not answerkey.COMPILED or any(name not in problems.names() for name, _ in peers):
        sys.exit("this needs the compiled build, and peers as PROBLEM=EXECUTABLE")
    compiler = os.environ.get("CXX", "g++")
    subprocess.run(
        [compiler, "-std=c++17", "-O2", "benchmarks/baseline.cpp", "-o", BASELINE], check=True
    )
    if sys.platform == "linux":  # a shared machine's cores differ by half, so both sides use one
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"Milliseconds. Vector instructions: {digits.use_vectors(True)}.")
    print_headings(
        "workload", "read", "solve", "print", "answerkey", "baseline", "ratio", "10× size", "peer"
    )
    results = []
    for problem, name, make in workloads():
        # Each workload gets a new process, since memory kept from a larger input would speed it up.
        with (
            tempfile.TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, get_context("spawn")) as fresh,
        ):
            for scale in (1, 10):
                Path(folder, str(scale)).write_bytes(make(scale))
            problem_peers = [path for owner, path in peers if owner == problem.name]
            results.append(
                fresh.submit(measure, problem.name, name, Path(folder), problem_peers).result()
            )
    print_headings("against the baseline", "geometric mean", "worst", "best", "most at 10× size")
    for name in [*problems.names(), "all"]:
        selected = [times for times in results if name in {times.problem, "all"}]
        ratios = [times.ratio for times in selected]
        figures = (
            statistics.geometric_mean(ratios),
            min(ratios),
            max(ratios),
            max(times.growth for times in selected),
        )
        print_row(name, *(f"{figure:.2f}×" for figure in figures))
    draw(results)


def measure(problem_name: str, name: str, folder: Path, peers: list[str]) -> Times:
    problem, data = problems.load(problem_name), (folder / "1").read_bytes()
    output = answerkey.solve(problem.name, data)

    def time_baseline() -> float:
        """Returns the best of nine calls, which is how answerkey is timed too."""
        command: list[str | Path] = [BASELINE, problem.name, folder / "1", folder / "out"]
        return 1000 * float(subprocess.check_output(command))

    solve = partial(answerkey.solve, problem.name)
    baseline, ours, ratio = compare(time_baseline, timing(partial(solve, data), 9))
    outputs = [
        (folder / "out").read_bytes(),
        *(subprocess.check_output([peer], input=data) for peer in peers),
    ]
    if any(other.split() != output.split() for other in outputs):
        sys.exit(f"the baseline or a peer disagrees on {problem.name} {name}")

    given = read(problem.format, data)
    answers = problem.answer(given)
    steps = best_ms(
        buffers.recycling()(lambda: read(problem.format, data).cases),
        buffers.recycling()(lambda: len(problem.answer(given))),
        lambda: digits.print_rows(answers, given.bounds),
    )
    peer_times = best_ms(*(process([peer], folder / "1") for peer in peers), rounds=3)

    def ten_calls() -> None:
        """Lasts as long as one call at ten times the size, so noise affects both alike."""
        for _ in range(10):
            solve(data)

    tenfold = (folder / "10").read_bytes()
    *_, tenth_of_growth = compare(timing(partial(solve, tenfold), 2), timing(ten_calls, 2))
    times = Times(problem.name, name, ours, baseline, ratio, 10 * tenth_of_growth)
    figures = (f"{figure:.2f}" for figure in (*steps, times.ours, times.baseline))
    print_row(
        f"{problem.name} {name}",
        *figures,
        f"{times.ratio:.1f}×",
        f"{times.growth:.1f}×",
        min(peer_times, default="-"),
    )
    return times


def draw(results: list[Times]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 7), layout="constrained")
    axes = figure.subplots()
    names = [f"{times.problem} {times.workload}" for times in results]
    axes.scatter([times.ours for times in results], names, label="answerkey", zorder=2)
    axes.scatter(
        [times.baseline for times in results], names, marker="s", label="baseline.cpp", zorder=2
    )
    axes.set(xscale="log", xlabel="milliseconds at the judge's largest size (log scale)")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.invert_yaxis()
    axes.grid(color="0.9")
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    figure.savefig(CHART, dpi=110)
    print(f"\nThe chart is {CHART}.")


if __name__ == "__main__":
    main(sys.argv[1:])
