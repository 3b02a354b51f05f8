"""A second, uncompiled answerkey in the same process, to compare the compiled one with."""

import sys

from tests.support.files import PROBLEMS, ROOT


def load_uncompiled():
    def take_modules():
        return {
            name: sys.modules.pop(name)
            for name in list(sys.modules)
            if name.split(".")[0] == "answerkey"
        }

    loaded = take_modules()
    sys.path.insert(0, str(ROOT / "shared"))
    writes, sys.dont_write_bytecode = sys.dont_write_bytecode, True  # `sam build` may be copying it
    try:
        import answerkey.text.input_errors
        import answerkey.text.normalize
        import answerkey.text.titles

        for name in PROBLEMS:
            answerkey.problems.load(name)
    finally:
        sys.path.pop(0)
        sys.dont_write_bytecode = writes
        plain = take_modules()
        sys.modules.update(loaded)
    assert not answerkey.COMPILED

    def solve(problem, data):
        # The reader imports its helpers late, and must find the plain ones.
        current = {name: sys.modules.get(name) for name in plain}
        sys.modules.update(plain)
        try:
            return outcome(answerkey, problem, data)
        finally:
            for name, module in current.items():
                sys.modules.update({name: module}) if module else sys.modules.pop(name)

    return solve


def outcome(package, problem, data):
    """The answer, or the refusal's text. Any other exception is a bug, and propagates."""
    try:
        return package.solve(problem, data)
    except package.InputError as error:
        return str(error)
