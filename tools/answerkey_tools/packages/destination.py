"""Saves a package as a folder or a zip. It replaces only files that an earlier package wrote."""

import io
import json
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey.testsets.files import open_files
from answerkey.zips import zip_writer
from answerkey_tools import display
from answerkey_tools.errors import CallError
from answerkey_tools.files import write_named
from answerkey_tools.own_files import ManifestEntry, OwnFiles, checksum_of, entries_in_package
from answerkey_tools.packages.contents import FileContents

MANIFEST = "answerkey-package.json"  # the hash of every other file
_ADVICE = "move it away, or give --out another name"


def is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip" and not out.is_dir()


def replaceable(out: Path) -> list[ManifestEntry]:
    """The files of the earlier package at `out`. Raises if work of the user's could be lost."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return []
    refusal = CallError(f"{out} exists, and is not a package that answerkey wrote: {_ADVICE}")
    if not ((out / MANIFEST).is_file() or is_zip(out)):
        raise refusal
    try:
        with closing(open_files(out)) as found:
            manifest = found.read(MANIFEST)
            listed = dict(entries_in_package(manifest)) | {MANIFEST: checksum_of(manifest)}
            # A folder keeps what was added to it, but a zip is replaced whole.
            names = [name for name in found.names if name in listed or is_zip(out)]
            changed = [name for name in names if checksum_of(found.read(name)) != listed.get(name)]
    except (InputError, KeyError, ValueError):
        raise refusal from None
    if changed:
        raise CallError(f"{quote(changed[0], 200)} in {out} was changed or added: {_ADVICE}")
    return [(name, listed[name]) for name in names]


def save(out: Path, files: FileContents) -> None:
    own = OwnFiles(out, replaceable(out))
    hashes = {name: checksum_of(_bytes(files[name])) for name in sorted(files)}
    manifest = json.dumps({"format": 1, "sha256": hashes}, indent=1) + "\n"
    # The manifest goes first, so that a folder left half written is still known as a package.
    ordered: FileContents = {MANIFEST: manifest, **{name: files[name] for name in hashes}}
    if is_zip(out):
        write_named(out, _zipped(ordered))
        return
    _require_room(own, ordered)
    for name in own.names - {MANIFEST}:
        own.remove(name)
        with suppress(OSError):  # the folder still holds something
            for folder in Path(name).parents[:-1]:
                (out / folder).rmdir()
    for name, content in ordered.items():
        own.write(name, _bytes(content))


def _require_room(own: OwnFiles, names: Iterable[str]) -> None:
    for name in {*names, *own.names}:
        folders = [own.root / folder for folder in Path(name).parents[:-1]]
        if own.is_in_the_way(name) or any(one.is_symlink() or one.is_file() for one in folders):
            raise CallError(
                f"a file or link of yours is in the way of {own.root / name}: {_ADVICE}"
            )


def _zipped(files: FileContents) -> bytes:
    packed = io.BytesIO()
    with zip_writer(packed) as add, display.progress("Packing", len(files)) as advance:
        for name, content in files.items():
            add(name, _bytes(content))
            advance(1)
    return packed.getvalue()


def _bytes(content: str | bytes | Path) -> bytes:
    if isinstance(content, Path):
        return content.read_bytes()
    return content.encode() if isinstance(content, str) else content
