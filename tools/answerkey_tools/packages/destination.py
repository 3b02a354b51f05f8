"""Saves a package as a folder or a zip. It replaces only files that an earlier package wrote."""

import hashlib
import io
import json
import stat
import zipfile
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from answerkey.errors import InputError, quote
from answerkey.testsets.files import open_files
from answerkey_tools import display
from answerkey_tools.errors import CallError
from answerkey_tools.files import write_file, write_named
from answerkey_tools.packages.contents import Files

MANIFEST = "answerkey-package.json"  # the hash of every other file
_ADVICE = "move it away, or give --out another name"


def is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip" and not out.is_dir()


def replaceable(out: Path) -> list[str]:
    """The files of the earlier package at `out`. Raises if work of the user's could be lost."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return []
    refusal = CallError(f"{out} exists, and is not a package that answerkey wrote: {_ADVICE}")
    if not ((out / MANIFEST).is_file() or is_zip(out)):
        raise refusal
    try:
        with closing(open_files(out)) as found:
            hashes = dict(json.loads(found.read(MANIFEST))["sha256"])
            # A folder keeps what was added to it, but a zip is replaced whole.
            names = [n for n in found.names if n != MANIFEST and (n in hashes or is_zip(out))]
            changed = [name for name in names if _hash(found.read(name)) != hashes.get(name)]
    except (InputError, KeyError, TypeError, ValueError):
        raise refusal from None
    if changed:
        raise CallError(f"{quote(changed[0], 200)} in {out} was changed or added: {_ADVICE}")
    return [*names, MANIFEST]


def save(out: Path, files: Files) -> None:
    earlier = replaceable(out)
    hashes = {name: _hash(_bytes(files[name])) for name in sorted(files)}
    manifest = json.dumps({"format": 1, "sha256": hashes}, indent=1) + "\n"
    # The manifest goes first, so that a folder left half written is still known as a package.
    ordered: Files = {MANIFEST: manifest, **{name: files[name] for name in hashes}}
    if is_zip(out):
        write_named(out, _zipped(ordered))
        return
    _require_room(out, ordered, earlier)
    for name in set(earlier) - {MANIFEST}:
        (out / name).unlink()
        with suppress(OSError):  # the folder still holds something
            for folder in Path(name).parents[:-1]:
                (out / folder).rmdir()
    for name, content in ordered.items():
        write_file(out / name, _bytes(content))


def _require_room(out: Path, names: Iterable[str], earlier: list[str]) -> None:
    for name in {*names, *earlier}:
        path, folders = out / name, [out / folder for folder in Path(name).parents[:-1]]
        is_taken = path.is_symlink() or (path.exists() and name not in earlier)
        if is_taken or any(folder.is_symlink() or folder.is_file() for folder in folders):
            raise CallError(f"a file or link of yours is in the way of {path}: {_ADVICE}")


def _zipped(files: Files) -> bytes:
    """Nothing in it depends on the time, the user or the system."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w") as archive,
        display.progress("Packing", len(files)) as advance,
    ):
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16  # Unix
            # On digits, a higher level takes several times as long and saves little.
            archive.writestr(entry, _bytes(content), zipfile.ZIP_DEFLATED, compresslevel=1)
            advance(1)
    return packed.getvalue()


def _bytes(content: str | bytes | Path) -> bytes:
    if isinstance(content, Path):
        return content.read_bytes()
    return content.encode() if isinstance(content, str) else content


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
