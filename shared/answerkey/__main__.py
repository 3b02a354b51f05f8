"""`python -m answerkey`. In a checkout, `PYTHONPATH=shared` is enough: the tools lie beside it."""

import os
import sys

if __name__ == "__main__":
    tools = os.path.normpath(f"{__file__}/../../../tools")
    if os.path.isdir(f"{tools}/answerkey_tools"):  # noqa: PTH112 - pathlib would slow the start
        sys.path.insert(0, tools)

    from answerkey_tools.main import main

    raise SystemExit(main())
