"""A program loses points only for its own faults. What may be the machine's is not graded."""

import os
import resource
import shlex
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from answerkey_tools.judge import languages, usage
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.probe import proved_sandbox
from answerkey_tools.judge.runner import Program
from answerkey_tools.judge.self_test import require_working
from answerkey_tools.tasks.built_in import make_built_in_task
from scripts.local_stack import wait_for
from tests.judge.grading import IN_C, IN_JAVA, RIGHT, grade, needs, verdicts
from tests.support.command import COMMAND
from tests.support.echo import SCORED
from tests.support.zips import write_tree

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")
COMPUTES = [sys.executable, "-Sc", "import time\nwhile time.process_time() < 0.2: pass"]
SED = '[sed]\nendings = [".sed"]\ntool = "sed"\nrun = "{tool} -n -f {source}"\n'


def cause_of(process, rows, name):
    row = rows[name]
    assert (process.returncode, row["verdict"], row["points"], row["compile_error"]) == (
        (1, "not_graded", None, None)
    )
    assert f"`{name}` was not graded: {row['detail']}".encode() in process.stderr
    return row["detail"]


@pytest.fixture
def busy_pool():
    """A pool whose one core has five endless loops on it."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    with ExitStack() as stack:
        stack.callback(os.sched_setaffinity, 0, cores)
        pool = stack.enter_context(closing(Pool(None)))
        for _ in range(5):
            # Like a program, each loop has a session, since the kernel may share time by session.
            loop = subprocess.Popen(
                ["sh", "-c", "ulimit -t 60; while :; do :; done"], start_new_session=True
            )
            stack.enter_context(loop)
            stack.callback(loop.kill)
        yield pool


@on_linux
def test_waiting_for_the_processor_is_not_slow_and_sleeping_is(busy_pool):
    limits = Limits(wall_seconds=0.4)
    computed, _ = busy_pool.run(Program(COMPUTES), limits)
    slept, _ = busy_pool.run(Program(["sleep", "9999"]), limits)
    assert (computed.verdict, computed.waited > 0) == ("accepted", True)
    assert (slept.verdict, slept.detail) == ("time_limit", "still running after 0.4 s")


def test_a_program_that_never_gets_the_processor_is_not_graded():
    with closing(Pool(None, cores=1)) as pool, pytest.raises(NotGradedError, match="too busy"):
        pool.run(Program(["sh", "-c", "kill -STOP $$"]), Limits(waiting_seconds=0.1))


@needs("/bin/ps")
@pytest.mark.parametrize(("script", "is_asleep"), [("sleep 99", True), ("yes", False)])
def test_ps_tells_sleeping_from_computing(script, is_asleep):
    """macOS has no /proc, so it uses this sampler."""
    with subprocess.Popen(
        script.split(), stdout=subprocess.DEVNULL, start_new_session=True
    ) as process:
        try:
            seen = wait_for(
                "its state", lambda: usage.PsSampler(process.pid).sample()[1] == is_asleep
            )
        finally:
            process.kill()
    assert seen


# test_compilers.py and test_dialects.py run the other languages' tests.
@pytest.mark.parametrize(
    "language",
    [
        pytest.param(entry, id=entry.name, marks=needs(entry.tool.format(python=sys.executable)))
        for key, entry in languages.load().by_key.items()
        if key in {"cpp", "c", "java", "rust", "pascal", "python", "pypy"}
    ],
)
def test_each_language_passes_its_own_test(language):
    with closing(Pool(proved_sandbox(), cores=1)) as pool:
        require_working(pool, language, make_built_in_task(SCORED, pool.folder))
    assert language.self_test


def test_a_missing_compiler(tmp_path):
    env = os.environ | {"PATH": str(tmp_path)}
    process, rows = grade(tmp_path, {"a.cpp": IN_C, "b.py": RIGHT}, "--html", "g.html", env=env)
    assert cause_of(process, rows, "a.cpp") == "g++ is not installed on this machine"
    assert rows["b.py"]["verdict"] == "accepted"
    assert "compile error" not in (tmp_path / "g.html").read_text()


@pytest.mark.parametrize(
    ("name", "code", "entry", "message"),
    [
        ("a.c", IN_C, "[c]\nflags = '-nostdinc'", "right C program does not compile"),
        ("a.c", IN_C, "[c]\nrun = '{out}/none'", "it cannot be started"),
        ("a.py", RIGHT, "[python]\nflags = '--version'", "right Python program fails"),
        ("a.sed", b"3p", SED.replace("-n", "--none"), "no `self_test`"),
        pytest.param(
            "a.java",
            IN_JAVA,
            "[java]\nflags = '-XX:VMOptionsFile=/etc/passwd'",
            "right Java program fails",
            marks=needs("javac"),
        ),
    ],
    ids=["no headers", "no binary", "other output", "no self_test", "unreadable settings"],
)
def test_a_language_that_does_not_work(tmp_path, name, code, entry, message):
    (tmp_path / "own.toml").write_text(entry)
    assert message in cause_of(*grade(tmp_path, {name: code}, "--languages", "own.toml"), name)


@pytest.mark.parametrize(
    ("self_test", "first"), [("", "not_graded"), ("self_test = 's/.*/42/p'", "wrong_answer")]
)
def test_without_a_self_test_only_the_first_test_shows_that_it_works(tmp_path, self_test, first):
    (tmp_path / "own.toml").write_text(SED + self_test)
    files = {"first.sed": b"1p", "second.sed": b"3s/.*/5/p"}
    rows = grade(tmp_path, files, "--languages", "own.toml")[1]
    assert verdicts(rows) == {"first.sed": first, "second.sed": "wrong_answer"}


def test_tmp_in_a_variable_is_the_runs_own_folder(tmp_path):
    (tmp_path / "own.toml").write_text("[python]\nenvironment = { CACHE = '/tmp/cache' }")
    code = b"import os\nos.mkdir(os.environ['CACHE']); os.rmdir('cache')\n" + RIGHT
    assert verdicts(grade(tmp_path, {"a.py": code}, "--languages", "own.toml")[1]) == {
        "a.py": "accepted"
    }


def test_what_was_killed_or_may_be_for_another_machine(tmp_path):
    files = {
        "killed.py": b"import os\nos.kill(os.getpid(), 9)",
        "windows": b"\x7fELF, but not really",
        "script": b"#!/bin/sh\nnot-installed",
        "pipe": b"#!/bin/sh\nnot-installed | wc -l",
        "guessed": b"print(input()",
        "pool.py": b"from multiprocessing.pool import ThreadPool\nThreadPool(1)\n" + RIGHT,
    }
    process, rows = grade(tmp_path, files)
    assert "killed from outside" in cause_of(process, rows, "killed.py")
    assert "Exec format error" in cause_of(process, rows, "windows")
    assert "not-installed" in cause_of(process, rows, "script")
    assert "`multiprocessing`, which the sandbox" in cause_of(process, rows, "pool.py")
    assert "a script" in cause_of(process, rows, "pipe")
    assert "looks like Python" in cause_of(process, rows, "guessed")


@on_linux
def test_a_stack_that_the_users_shell_keeps_small(tmp_path):
    def lower():
        resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))

    deep = IN_C.replace(b"int a;", b"volatile char b[30000000]; b[0] = 1; int a;")
    assert verdicts(grade(tmp_path, {"a.c": deep})[1]) == {"a.c": "accepted"}
    process, rows = grade(tmp_path, {"b.c": b"oops", "c.py": b"1 / 0"}, preexec_fn=lower)
    assert "`ulimit -s`" in cause_of(process, rows, "a.c")
    assert (rows["b.c"]["verdict"], rows["c.py"]["verdict"]) == ("compile_error", "crash")


@on_linux
def test_a_thread_that_the_users_shell_leaves_no_memory(tmp_path):
    def lower():
        resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))

    code = b"import mmap, threading\nthreading.Thread(target=mmap.mmap, args=(-1, 5 << 30)).start()"
    assert "`ulimit -v`" in cause_of(*grade(tmp_path, {"a.py": code}, preexec_fn=lower), "a.py")


@on_linux
def test_children_that_nobody_waits_for_count():
    code = """import os, signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(2000):
    reader, writer = os.pipe()
    if not os.fork():
        while time.process_time() < 0.007: pass
        os._exit(0)
    os.close(writer); os.read(reader, 1); os.close(reader)
"""
    with closing(Pool(None, cores=1)) as pool:
        result, _ = pool.run(Program([sys.executable, "-Sc", code]), Limits(seconds=0.5))
    assert result.verdict == "time_limit"


@needs("unshare")
def test_a_temporary_folder_that_is_mounted_noexec(tmp_path, monkeypatch):
    folder = write_tree(tmp_path / "tmp", {"any": b""})
    mount = f"mount -t tmpfs -o noexec tmpfs {shlex.quote(str(folder))}"
    in_own_mounts = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    if subprocess.run([*in_own_mounts, mount], capture_output=True, check=False).returncode:
        pytest.skip("this user may not mount a folder")
    command = [*in_own_mounts, f'{mount} && exec "$@"', "sh", *COMMAND]
    monkeypatch.setattr("tests.support.command.COMMAND", command)
    files = {"a.c": IN_C, "b.py": RIGHT, "script": b"#!/bin/sh\ntail -n1"}
    process, rows = grade(tmp_path, files, env=os.environ | {"TMPDIR": str(folder)})
    assert all("`noexec`" in cause_of(process, rows, name) for name in ("a.c", "script"))
    assert rows["b.py"]["verdict"] == "accepted"
