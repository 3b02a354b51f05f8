"""Runs a program with the standard library alone: start.py SOURCE FOLDER... -- ARGUMENT..."""

import builtins
import sys

TYPE_CHECKING = False  # Importing `typing` would hide a student's module of the same name.
if TYPE_CHECKING:
    from types import TracebackType


def leave(code: object = None) -> None:
    """Replaces `exit`, which -S leaves out. Importing `site` would slow every run by a third."""
    raise SystemExit(code)


def run(source: str, *args: str) -> None:
    vars(builtins).update(exit=leave, quit=leave)
    end = args.index("--")
    sys.argv = [source, *args[end + 1 :]]
    sys.path = [source.rpartition("/")[0], *sys.path, *args[:end]]
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = source
    with open(source, "rb") as file:
        code = compile(file.read(), source, "exec")
    exec(code, vars(module))


def run_on_own_stack(*args: str) -> None:
    """Runs the program in a thread with a large stack, since macOS cannot grow Python's own."""
    import resource
    import threading

    def run_and_catch() -> None:
        try:
            run(*args)
        except BaseException as error:
            raised.append(error)

    raised: list[BaseException] = []
    vars(resource)["setrlimit"] = lambda *_: None
    threading.stack_size(512 << 20)
    thread = threading.Thread(target=run_and_catch)
    thread.start()
    thread.join()
    if raised:
        raise raised[0]


def print_traceback(
    kind: type[BaseException], error: BaseException, trace: "TracebackType | None"
) -> None:
    """Prints a traceback without this file's frames."""
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


if __name__ == "__main__":
    sys.excepthook = print_traceback
    if "own_stack" in sys._xoptions:
        run_on_own_stack(*sys.argv[1:])
    else:
        run(*sys.argv[1:])
