"""Saves a package as a folder or a zip, and replaces only files that an earlier package wrote."""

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

MANIFEST = "answerkey-package.json"  # it lists the hash of every other file
_ADVICE = "move it away, or give --out another name"


def is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip" and not out.is_dir()


def find_replaceable_files(out: Path) -> list[ManifestEntry]:
    """Lists the files of the earlier package at `out`. Raises if the user's work could be lost."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return []
    refusal = CallError(f"{out} exists, and is not a package that answerkey wrote: {_ADVICE}")
    if not ((out / MANIFEST).is_file() or is_zip(out)):
        raise refusal
    try:
        with closing(open_files(out)) as package:
            manifest = package.read(MANIFEST)
            listed = dict(entries_in_package(manifest)) | {MANIFEST: checksum_of(manifest)}
            # A folder keeps what was added to it, but a zip is replaced whole.
            names = [name for name in package.names if name in listed or is_zip(out)]
            changed = [
                name for name in names if checksum_of(package.read(name)) != listed.get(name)
            ]
    except (InputError, KeyError, ValueError):
        raise refusal from None
    if changed:
        raise CallError(f"{quote(changed[0], 200)} in {out} was changed or added: {_ADVICE}")
    return [(name, listed[name]) for name in names]


def save(out: Path, files: FileContents) -> None:
    own_files = OwnFiles(out, find_replaceable_files(out))
    hashes = {name: checksum_of(_read_content(files[name])) for name in sorted(files)}
    manifest = json.dumps({"format": 1, "sha256": hashes}, indent=1) + "\n"
    # The manifest goes first, so that a folder left half written is still known as a package.
    ordered: FileContents = {MANIFEST: manifest, **{name: files[name] for name in hashes}}
    if is_zip(out):
        write_named(out, _make_zip(ordered))
        return
    _require_free_paths(own_files, ordered)
    for name in own_files.names - {MANIFEST}:
        own_files.remove(name)
        with suppress(OSError):  # the folder still holds something
            for folder in Path(name).parents[:-1]:
                (out / folder).rmdir()
    for name, content in ordered.items():
        own_files.write(name, _read_content(content))


def _require_free_paths(own_files: OwnFiles, names: Iterable[str]) -> None:
    for name in {*names, *own_files.names}:
        folders = [own_files.root / folder for folder in Path(name).parents[:-1]]
        has_bad_parent = any(folder.is_symlink() or folder.is_file() for folder in folders)
        if own_files.is_in_the_way(name) or has_bad_parent:
            raise CallError(
                f"a file or link of yours is in the way of {own_files.root / name}: {_ADVICE}"
            )


def _make_zip(files: FileContents) -> bytes:
    buffer = io.BytesIO()
    with zip_writer(buffer) as add, display.progress("Packing", len(files)) as advance:
        for name, content in files.items():
            add(name, _read_content(content))
            advance(1)
    return buffer.getvalue()


def _read_content(content: str | bytes | Path) -> bytes:
    if isinstance(content, Path):
        return content.read_bytes()
    return content.encode() if isinstance(content, str) else content
