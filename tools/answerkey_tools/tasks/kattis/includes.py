"""What a package adds to each program, from `include/`, and which programs it takes at all."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from answerkey.messages import _
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.errors import LanguageNotAllowedError
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.source import Source, plain_stem
from answerkey_tools.tasks.kattis.settings import KattisSettings
from answerkey_tools.tasks.package import Context
from answerkey_tools.tasks.sources import ENTRY_POINTS, contents_of, language_of, with_files

# Kattis's codes, where they are not our own keys.
_CODES = {"python": "python3", "pypy": "python3", "mono": "csharp", "pascalabc": "pascal"}


class Includes:
    def __init__(self, context: Context, settings: KattisSettings, own: Sequence[Source]) -> None:
        """`own` are the package's solutions, which alone may use its constants."""
        self.languages, self.settings, self.own = context.languages, settings, own
        self.by_code = {
            folder.removeprefix("include/"): {
                path: settings.filled(data)
                for path, data in contents_of(context.files, folder).items()
            }
            for folder in context.files.children("include")
            if context.files.is_folder(folder)
        }

    def adapt(self, source: Source) -> Source:
        code = self._code_of(source.language)
        self._require_allowed(source, code)
        if self.settings.constants and any(source.code == one.code for one in self.own):
            filled = tuple(replace(p, code=self.settings.filled(p.code)) for p in source.parts)
            source = replace(source, code=self.settings.filled(source.code), parts=filled)
        included = self.by_code.get("default", {}) | self.by_code.get(code, {})
        if not (included and (language := source.language)):
            return source
        beside = {source.folder / path: data for path, data in included.items()}
        drivers = [
            path
            for path, data in beside.items()
            if path.stem.lower() in ENTRY_POINTS
            and path.parent == source.folder
            and self._code_of(language_of(path, data, self.languages)) == code
        ]
        if drivers and not language.headers:  # in C and C++, the linker finds `main` by itself
            beside[source.folder / self._module_name(source, language)] = source.code
            source = replace(source, name=drivers[0].name, code=beside.pop(drivers[0]))
        return with_files(source, beside, self.languages)

    def _require_allowed(self, source: Source, code: str) -> None:
        allowed, most = self.settings.languages, self.settings.code_bytes
        if allowed and code not in allowed:
            raise LanguageNotAllowedError(
                _("the problem allows only {languages}", languages=", ".join(allowed))
            )
        size = len(source.code) + sum(len(part.code) for part in source.parts)
        if most and source.language and size > most:
            raise CompileError(f"the source is past the problem's limit of {most / 1024:g} KiB")

    def _module_name(self, source: Source, language: Language) -> str:
        """A driver uses a program by one name, which a download may have changed."""
        code = self._code_of(language)
        alike = [one for one in self.own if self._code_of(one.language) == code]
        stem = plain_stem(PurePosixPath(next(iter(alike), source).name).name)
        return stem + language.endings[0]

    def _code_of(self, language: Language | None) -> str:
        key = next((key for key, one in self.languages.by_key.items() if one is language), "")
        return _CODES.get(key, key)
