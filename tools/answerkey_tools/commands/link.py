"""Create, list or revoke the links to a stack's web page."""

from argparse import ArgumentParser

from answerkey.amounts import counted
from answerkey_tools import console, display
from answerkey_tools.commands import add_json, positive
from answerkey_tools.errors import CallError

_MAX_DAYS, _MAX_NAME_LENGTH = 3650, 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s (create NAME [--days N] [--editorial] | list | revoke NAME) --stack NAME"
    )
    add = parser.add_argument
    add("action", choices=["create", "list", "revoke"])
    add("name", nargs="?", metavar="NAME", help="your own name for the link, such as a class's")
    add("--days", type=positive(int), default=30, metavar="N", help="until it expires; default: 30")
    add("--editorial", action="store_true", help="the link's page also shows the editorials")
    add("--stack", required=True, metavar="NAME", help="the deployed stack")
    add_json(parser)


def run(
    action: str, name: str | None, days: int, stack: str, as_json: bool, editorial: bool = False
) -> int:
    if (action == "list") != (name is None):
        raise CallError("`create` and `revoke` take the link's name, and `list` takes none")
    if name is not None and not (name.isprintable() and 0 < len(name) <= _MAX_NAME_LENGTH):
        raise CallError(f"a link's name must be 1 to {_MAX_NAME_LENGTH} printable characters")
    if editorial and action != "create":
        raise CallError("--editorial is for `create`: a link cannot be changed, so make another")
    if days > _MAX_DAYS:
        raise CallError(f"--days may be at most {_MAX_DAYS}")
    console.require("answerkey_tools.client.stack", extra="aws")
    from answerkey_tools.client.links import Links
    from answerkey_tools.client.stack import connect

    with connect(stack, policy="AdminPolicyArn") as deployed:
        links = Links(deployed)
        if name is None:
            headings = ("name", "expires", "editorial")
            rows = [
                (link.name, f"{link.expires:%Y-%m-%dT%H:%M:%SZ}", link.has_editorial)
                for link in links.unexpired()
            ]
            if as_json:
                documents = [dict(zip(headings, row, strict=True)) for row in rows]
                console.write_json({"links": documents})
            else:
                display.table(headings, ((*row[:2], "yes" if row[2] else "no") for row in rows))
        elif action == "create":
            url = links.create(name, days, editorial=editorial)
            if as_json:
                console.write_json({"name": name, "url": url})
            else:
                console.write_lines([url])
            console.say(
                f"the link works for anyone, for {counted(days, 'day')}; it is shown only once"
            )
        else:
            links.revoke(name)
            console.say("the link has stopped working")
    return 0
