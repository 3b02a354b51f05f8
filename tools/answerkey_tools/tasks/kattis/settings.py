"""A package's `problem.yaml`, and the files in which DOMjudge states a time limit."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import yaml

from answerkey.errors import InputError
from answerkey.messages import spoken
from answerkey.quoting import quote
from answerkey_tools.judge.build import COMPILER_LIMITS
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.source import text_of
from answerkey_tools.tasks import package_tools
from answerkey_tools.tasks.package import (
    MOST_MEGABYTES,
    MOST_SECONDS,
    Timing,
    number_in,
    require_known,
    unsupported,
)
from answerkey_tools.tasks.package_files import PackageFiles

_MOST_VALUES, _MOST_YAML = 100_000, 256 << 10  # in one file, with its aliases spelt out; bytes
_ABOUT = {
    *("name", "uuid", "version", "author", "authors", "credits", "source", "source_url"),
    *("license", "rights_owner", "embargo_until", "keywords"),
}
_KEYS = _ABOUT | {
    *("problem_format_version", "type", "limits", "validation", "validator_flags", "grading"),
    *("scoring", "languages", "allow_file_writing", "constants"),
}
_LIMITS = {
    *("time_limit", "time_multiplier", "time_multipliers", "time_resolution", "time_safety_margin"),
    *("memory", "output", "code", "compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output", "validation_passes"),
}
_CONSTANT = re.compile(rb"\{\{([a-zA-Z_]\w*(?:\.\w+)?)\}\}")


class FormatVersion(Enum):
    LEGACY = auto()
    DRAFT = auto()
    CURRENT = auto()


_VERSIONS = {
    **dict.fromkeys(("legacy", "legacy-icpc"), FormatVersion.LEGACY),
    **dict.fromkeys(("2023-07-draft", "2023-07"), FormatVersion.DRAFT),
    **dict.fromkeys(("2025-09", "2025-09-draft"), FormatVersion.CURRENT),
}


@dataclass(frozen=True, kw_only=True)
class KattisSettings:
    version: FormatVersion
    title: str
    is_scoring: bool
    is_interactive: bool
    has_validator: bool
    validator_must_score: bool
    validator_flags: tuple[str, ...]
    validator_limits: Limits
    timing: Timing
    megabytes: int
    output_bytes: int | None
    code_bytes: int | None
    languages: tuple[str, ...]  # the codes of those that are allowed, or none for all
    constants: Mapping[bytes, bytes]

    def filled(self, text: bytes) -> bytes:
        """With each `{{constant}}` replaced by its value."""
        return _CONSTANT.sub(lambda found: self.constants.get(found[1], found[0]), text)


def read_settings(files: PackageFiles) -> KattisSettings:
    given = parsed(files.read("problem.yaml"), "problem.yaml") if "problem.yaml" in files else {}
    require_known(given, _KEYS, "problem.yaml")
    if not (version := _VERSIONS.get(stated := str(given.get("problem_format_version", "legacy")))):
        raise unsupported(f"the format version {quote(stated)}")
    kinds = _kinds(given)
    limits = mapping(given, "limits", "problem.yaml")
    require_known(limits, _LIMITS, "the limits of problem.yaml")
    _require_supported(given, limits)
    has_folder = files.is_folder("output_validator") or files.is_folder("output_validators")
    if version is FormatVersion.LEGACY and has_folder and "custom" not in kinds:
        raise InputError("it has an output validator, but problem.yaml lacks `validation: custom`")

    def limit(key: str, default: float, most: float = MOST_MEGABYTES) -> float:
        return (
            number_in(limits[key], f"the limit `{key}`", most, 0.001) if key in limits else default
        )

    return KattisSettings(
        version=version,
        title=_title(given.get("name")),
        is_scoring="scoring" in kinds,
        is_interactive="interactive" in kinds,
        has_validator=has_folder or bool(kinds & {"custom", "interactive"}),
        validator_must_score="score" in kinds,
        validator_flags=words(given.get("validator_flags")),
        validator_limits=package_tools.limits_of_jury(
            limit("validation_time", package_tools.SECONDS, MOST_SECONDS),
            max(package_tools.MEGABYTES, limit("validation_memory", 0)),
        ),
        timing=_timing(files, version, limits),
        megabytes=round(limit("memory", 2048 if version is FormatVersion.CURRENT else 1024)) or 1,
        output_bytes=int(limit("output", 0) * 2**20) or None,
        code_bytes=int(limit("code", 0) * 2**10) or None,
        languages=tuple(code for code in words(given.get("languages")) if code != "all"),
        constants=_constants(mapping(given, "constants", "problem.yaml")),
    )


def parsed(data: bytes, name: str) -> dict[str, Any]:
    """A key with no value counts as missing."""
    if len(data) > _MOST_YAML:
        raise InputError(f"{quote(name, 200)} is past the limit of {_MOST_YAML >> 10} KiB")
    try:
        _require_small(yaml.compose(text_of(data), yaml.SafeLoader), name)
        found = yaml.safe_load(text_of(data))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(
            f"{quote(name, 200)} is not YAML: {package_tools.one_line(str(error))}"
        ) from None
    if not isinstance(found, dict | None):
        raise InputError(f"{quote(name, 200)} must have keys and values")
    return {key: value for key, value in (found or {}).items() if value is not None}


def mapping(given: Mapping[str, Any], key: str, where: str) -> dict[str, Any]:
    if not isinstance(found := given.get(key, {}), dict):
        raise InputError(f"`{key}` in {where} must have keys and values")
    return {name: value for name, value in found.items() if value is not None}


def words(value: object) -> tuple[str, ...]:
    """Older versions have one string where newer ones have a list."""
    if isinstance(value, dict):
        raise unsupported(f"flags for one validator by name, {quote(str(value), 80)}")
    return tuple(map(str, value) if isinstance(value, list) else str(value or "").split())


def _require_small(root: yaml.Node | None, name: str) -> None:
    """A few aliases can stand for billions of values."""
    pending: list[object] = [root]
    for _count in range(_MOST_VALUES):
        if not pending:
            return
        if isinstance(node := pending.pop(), yaml.CollectionNode):
            pending += node.value
        elif isinstance(node, tuple):  # a key and its value
            pending += node
        if len(pending) > _MOST_VALUES:
            break
    raise InputError(f"{quote(name, 200)} is past the limit of {_MOST_VALUES} values")


def _kinds(given: Mapping[str, Any]) -> set[str]:
    validation = given.get("validation")
    if isinstance(validation, dict):  # an early draft's form
        validation = [
            "custom",
            *(str(key).replace("scoring", "score") for key in validation if validation[key]),
        ]
    kinds = {*words(given.get("type")), *words(validation)}
    if other := kinds - {"pass-fail", "scoring", "interactive", "default", "custom", "score"}:
        raise unsupported(f"the type {quote(min(other))}")
    return kinds


def _require_supported(given: Mapping[str, Any], limits: Mapping[str, Any]) -> None:
    for key in ("grading", "scoring"):
        grading = mapping(given, key, "problem.yaml")
        require_known(grading, {"objective", "show_test_data_groups"}, f"`{key}` of problem.yaml")
        if (objective := str(grading.get("objective", "max"))) != "max":
            raise unsupported(f"the objective {quote(objective)}")
    ours = {
        "compilation_time": COMPILER_LIMITS.seconds,
        "compilation_memory": COMPILER_LIMITS.memory_bytes / 2**20,
    }
    for key, most in ours.items():
        if number_in(limits.get(key, 0), f"the limit `{key}`") > most:
            raise unsupported(f"a `{key}` of more than {most:g}")


def _timing(files: PackageFiles, version: FormatVersion, limits: Mapping[str, Any]) -> Timing:
    multipliers = mapping(limits, "time_multipliers", "problem.yaml")
    require_known(multipliers, {"ac_to_time_limit", "time_limit_to_tle"}, "`time_multipliers`")
    usual = limits.get("time_multiplier", 5 if version is FormatVersion.LEGACY else 2)
    of_domjudge = _domjudge_settings(files).get("timelimit")
    of_file = text_of(files.read(".timelimit")) if ".timelimit" in files else None
    stated = limits.get("time_limit", of_file or of_domjudge)
    return Timing(
        None if stated is None else number_in(stated, "the time limit", MOST_SECONDS, 0.001),
        number_in(multipliers.get("ac_to_time_limit", usual), "the time multiplier", 1000, 1),
        number_in(limits.get("time_resolution", 1), "`time_resolution`", MOST_SECONDS, 0.001),
        expects_pypy=True,
    )


def _domjudge_settings(files: PackageFiles) -> dict[str, str]:
    name = "domjudge-problem.ini"
    text = text_of(files.read(name)) if name in files else ""
    found = dict(re.findall(r"""(?m)^[ \t]*([\w-]+)[ \t]*=[ \t'"]*([^'";#\n]*)""", text))
    for key in ("special_run", "special_compare"):
        if found.get(key):
            raise unsupported(f"`{key}` in {name}")
    return found


def _title(name: object) -> str:
    if isinstance(name, dict):
        name = name.get(spoken()) or name.get("en") or next(iter(name.values()), "")
    return str(name or "")


def _constants(given: Mapping[str, Any]) -> dict[bytes, bytes]:
    found: dict[str, object] = {}
    for name, value in given.items():
        variants = value if isinstance(value, dict) else {"value": value}
        found |= {f"{name}.{variant}": text for variant, text in variants.items()}
        found[name] = variants.get("value")
    return {str(name).encode(): str(text).encode() for name, text in found.items()}
