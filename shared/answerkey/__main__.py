"""Lets `python -m answerkey` run the command, which the tools' package has."""

if __name__ == "__main__":
    from answerkey_tools.main import main

    raise SystemExit(main())
