"""Parses a package's YAML files, within limits on their size."""

from collections.abc import Mapping
from typing import Any

import yaml

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.source import decode_source
from answerkey_tools.tasks.package import unsupported
from answerkey_tools.tasks.package_files import PackageFiles
from answerkey_tools.tasks.package_tools import one_line

_MAX_BYTES = 256 << 10
_MAX_VALUES = 100_000


def read_yaml(files: PackageFiles, name: str) -> dict[str, Any]:
    return parse_yaml(files.read(name), name) if name in files else {}


def parse_yaml(data: bytes, name: str) -> dict[str, Any]:
    """Parses a mapping. A key with no value counts as missing."""
    if len(data) > _MAX_BYTES:
        raise InputError(f"{quote(name, 200)} is past the limit of {_MAX_BYTES >> 10} KiB")
    try:
        _require_few_values(yaml.compose(decode_source(data), yaml.SafeLoader), name)
        document = yaml.safe_load(decode_source(data))
    except InputError:
        raise
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{quote(name, 200)} is not YAML: {one_line(str(error))}") from None
    if not isinstance(document, dict | None):
        raise InputError(f"{quote(name, 200)} must have keys and values")
    return {key: value for key, value in (document or {}).items() if value is not None}


def get_mapping(settings: Mapping[str, Any], key: str, where: str) -> dict[str, Any]:
    mapping = settings.get(key, {})
    if not isinstance(mapping, dict):
        raise InputError(f"`{key}` in {where} must have keys and values")
    return {name: value for name, value in mapping.items() if value is not None}


def parse_words(value: object) -> tuple[str, ...]:
    """Older versions of the format have one string where newer versions have a list."""
    if isinstance(value, dict):
        raise unsupported(f"flags for one validator by name, {quote(str(value), 80)}")
    return tuple(map(str, value) if isinstance(value, list) else str(value or "").split())


def _require_few_values(root: yaml.Node | None, name: str) -> None:
    """Counts the values with the aliases expanded, since a few aliases can stand for billions."""
    pending: list[object] = [root]
    for _count in range(_MAX_VALUES):
        if not pending:
            return
        node = pending.pop()
        if isinstance(node, yaml.CollectionNode):
            pending += node.value
        elif isinstance(node, tuple):  # A mapping holds pairs of a key and a value.
            pending += node
        if len(pending) > _MAX_VALUES:
            break
    raise InputError(f"{quote(name, 200)} is past the limit of {_MAX_VALUES} values")
