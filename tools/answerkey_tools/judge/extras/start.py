"""Runs a program with the standard library alone: start.py SOURCE FOLDER... -- ARGUMENT..."""

import builtins
import sys

TYPE_CHECKING = False  # an import here would hide a student's module of that name
if TYPE_CHECKING:
    from types import TracebackType


def leave(code: object = None) -> None:
    """`exit`, which -S leaves out. Importing `site` for it would slow every run by a third."""
    raise SystemExit(code)


def run(source: str, *words: str) -> None:
    vars(builtins).update(exit=leave, quit=leave)
    end = words.index("--") if "--" in words else len(words)
    sys.argv = [source, *words[end + 1 :]]
    sys.path = [source.rpartition("/")[0], *sys.path, *words[:end]]
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = source
    with open(source, "rb") as file:
        code = compile(file.read(), source, "exec")
    exec(code, vars(module))


def run_on_own_stack(*words: str) -> None:
    """On macOS, Python cannot raise the limit of its stack, but a thread may have a large one."""
    import resource
    import threading

    def catching() -> None:
        try:
            run(*words)
        except BaseException as error:
            raised.append(error)

    raised: list[BaseException] = []
    vars(resource)["setrlimit"] = lambda *_: None
    threading.stack_size(512 << 20)
    thread = threading.Thread(target=catching)
    thread.start()
    thread.join()
    if raised:
        raise raised[0]


def show(kind: type[BaseException], error: BaseException, trace: "TracebackType | None") -> None:
    """A traceback starts at the solution's own first line."""
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


if __name__ == "__main__":
    sys.excepthook = show
    (run_on_own_stack if "own_stack" in sys._xoptions else run)(*sys.argv[1:])
