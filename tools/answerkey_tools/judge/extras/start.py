"""Runs a solution with Python's standard library alone: start.py SOURCE FOLDER..."""

import os
import site
import sys

TYPE_CHECKING = False  # an import here would hide a student's module of that name
if TYPE_CHECKING:
    from types import TracebackType


def run(source: str, *folders: str) -> None:
    site.setquit()  # `exit`, which -S leaves out
    sys.argv, sys.path = [source], [os.path.dirname(source), *sys.path, *folders]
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
