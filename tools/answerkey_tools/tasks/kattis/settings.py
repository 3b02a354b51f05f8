"""Reads a package's `problem.yaml`, and the files in which DOMjudge states a time limit."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from answerkey.errors import InputError
from answerkey.messages import current_language
from answerkey.quoting import quote
from answerkey_tools.judge.compiling import COMPILER_LIMITS
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.source import decode_source
from answerkey_tools.tasks.kattis.yaml_files import get_mapping, parse_words, read_yaml
from answerkey_tools.tasks.package import (
    MAX_MEGABYTES,
    MAX_SECONDS,
    TimeLimitRule,
    parse_number,
    require_known_keys,
    unsupported,
)
from answerkey_tools.tasks.package_files import PackageFiles
from answerkey_tools.tasks.package_tools import TOOL_MEGABYTES, TOOL_SECONDS, tool_limits

_FILE = "problem.yaml"
_KEYS = {
    *("name", "uuid", "version", "author", "authors", "credits", "source", "source_url"),
    *("license", "rights_owner", "embargo_until", "keywords"),
    *("problem_format_version", "type", "limits", "validation", "validator_flags", "grading"),
    *("scoring", "languages", "allow_file_writing", "constants"),
}
_LIMIT_KEYS = {
    *("time_limit", "time_multiplier", "time_multipliers", "time_resolution", "time_safety_margin"),
    *("memory", "output", "code", "compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output", "validation_passes"),
}
_GRADING_KEYS = {"objective", "show_test_data_groups"}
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
    time_rule: TimeLimitRule
    megabytes: int
    output_bytes: int | None
    code_bytes: int | None
    languages: tuple[str, ...]  # These are Kattis's codes. An empty tuple allows every language.
    constants: Mapping[bytes, bytes]

    def expand_constants(self, text: bytes) -> bytes:
        """Replaces each `{{constant}}` by its value."""
        return _CONSTANT.sub(lambda match: self.constants.get(match[1], match[0]), text)


def read_settings(files: PackageFiles) -> KattisSettings:
    config = read_yaml(files, _FILE)
    require_known_keys(config, _KEYS, _FILE)
    version_name = str(config.get("problem_format_version", "legacy"))
    if version_name not in _VERSIONS:
        raise unsupported(f"the format version {quote(version_name)}")
    version = _VERSIONS[version_name]
    types = _problem_types(config)
    limits = get_mapping(config, "limits", _FILE)
    require_known_keys(limits, _LIMIT_KEYS, "the limits of problem.yaml")
    _require_supported(config, limits)
    has_folder = files.is_folder("output_validator") or files.is_folder("output_validators")
    if version is FormatVersion.LEGACY and has_folder and "custom" not in types:
        raise InputError("it has an output validator, but problem.yaml lacks `validation: custom`")

    def limit(key: str, default: float, maximum: float = MAX_MEGABYTES) -> float:
        if key not in limits:
            return default
        return parse_number(limits[key], f"the limit `{key}`", maximum, 0.001)

    default_megabytes = 2048 if version is FormatVersion.CURRENT else 1024
    return KattisSettings(
        version=version,
        title=_title(config.get("name")),
        is_scoring="scoring" in types,
        is_interactive="interactive" in types,
        has_validator=has_folder or "custom" in types or "interactive" in types,
        validator_must_score="score" in types,
        validator_flags=parse_words(config.get("validator_flags")),
        validator_limits=tool_limits(
            limit("validation_time", TOOL_SECONDS, MAX_SECONDS),
            max(TOOL_MEGABYTES, limit("validation_memory", 0)),
        ),
        time_rule=_read_time_rule(files, version, limits),
        megabytes=max(1, round(limit("memory", default_megabytes))),
        output_bytes=int(limit("output", 0) * 2**20) or None,
        code_bytes=int(limit("code", 0) * 2**10) or None,
        languages=tuple(code for code in parse_words(config.get("languages")) if code != "all"),
        constants=_flatten_constants(get_mapping(config, "constants", _FILE)),
    )


def _problem_types(config: Mapping[str, Any]) -> set[str]:
    """Returns the words of both `type` and `validation`."""
    validation = config.get("validation")
    if isinstance(validation, dict):  # An early draft has a mapping of switches here.
        enabled = [str(key) for key, is_on in validation.items() if is_on]
        validation = ["custom", *(key.replace("scoring", "score") for key in enabled)]
    types = {*parse_words(config.get("type")), *parse_words(validation)}
    if unknown := types - {"pass-fail", "scoring", "interactive", "default", "custom", "score"}:
        raise unsupported(f"the type {quote(min(unknown))}")
    return types


def _require_supported(config: Mapping[str, Any], limits: Mapping[str, Any]) -> None:
    for key in ("grading", "scoring"):
        grading = get_mapping(config, key, _FILE)
        require_known_keys(grading, _GRADING_KEYS, f"`{key}` of problem.yaml")
        objective = str(grading.get("objective", "max"))
        if objective != "max":
            raise unsupported(f"the objective {quote(objective)}")
    compiler_limits = {
        "compilation_time": COMPILER_LIMITS.seconds,
        "compilation_memory": COMPILER_LIMITS.memory_bytes / 2**20,
    }
    for key, maximum in compiler_limits.items():
        if parse_number(limits.get(key, 0), f"the limit `{key}`") > maximum:
            raise unsupported(f"a `{key}` of more than {maximum:g}")


def _read_time_rule(
    files: PackageFiles, version: FormatVersion, limits: Mapping[str, Any]
) -> TimeLimitRule:
    multipliers = get_mapping(limits, "time_multipliers", _FILE)
    require_known_keys(multipliers, {"ac_to_time_limit", "time_limit_to_tle"}, "`time_multipliers`")
    fallback = limits.get("time_multiplier", 5 if version is FormatVersion.LEGACY else 2)
    ini_limit = _read_domjudge_ini(files).get("timelimit")
    file_limit = decode_source(files.read(".timelimit")) if ".timelimit" in files else None
    stated = limits.get("time_limit", file_limit or ini_limit)
    return TimeLimitRule(
        None if stated is None else parse_number(stated, "the time limit", MAX_SECONDS, 0.001),
        parse_number(multipliers.get("ac_to_time_limit", fallback), "the time multiplier", 1000, 1),
        parse_number(limits.get("time_resolution", 1), "`time_resolution`", MAX_SECONDS, 0.001),
        expects_pypy=True,
    )


def _read_domjudge_ini(files: PackageFiles) -> dict[str, str]:
    name = "domjudge-problem.ini"
    text = decode_source(files.read(name)) if name in files else ""
    settings = dict(re.findall(r"""(?m)^[ \t]*([\w-]+)[ \t]*=[ \t'"]*([^'";#\n]*)""", text))
    for key in ("special_run", "special_compare"):
        if settings.get(key):
            raise unsupported(f"`{key}` in {name}")
    return settings


def _title(name: object) -> str:
    if isinstance(name, dict):
        name = name.get(current_language()) or name.get("en") or next(iter(name.values()), "")
    return str(name or "")


def _flatten_constants(constants: Mapping[str, Any]) -> dict[bytes, bytes]:
    """Lists each constant as `name`, and each of its variants as `name.variant`."""
    flat: dict[str, object] = {}
    for name, value in constants.items():
        variants = value if isinstance(value, dict) else {"value": value}
        flat |= {f"{name}.{variant}": text for variant, text in variants.items()}
        flat[name] = variants.get("value")
    return {str(name).encode(): str(text).encode() for name, text in flat.items()}
