"""Adds the files of `include/` to each program, and enforces the limits on language and size."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from answerkey.messages import _
from answerkey_tools.judge.compiling import CompileError
from answerkey_tools.judge.errors import LanguageNotAllowedError
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.source import Source, plain_stem
from answerkey_tools.tasks.kattis.settings import KattisSettings
from answerkey_tools.tasks.package import PackageContext
from answerkey_tools.tasks.sources import ENTRY_POINTS, detect_language, read_program, with_files

# Kattis's language codes are answerkey's keys, apart from these.
_KATTIS_CODES = {"python": "python3", "pypy": "python3", "mono": "csharp", "pascalabc": "pascal"}


class Includes:
    def __init__(
        self, context: PackageContext, settings: KattisSettings, solutions: Sequence[Source]
    ) -> None:
        self.languages = context.languages
        self.settings = settings
        self.solutions = solutions  # Only the package's own solutions may use its constants.
        self.files_by_language = {
            folder.removeprefix("include/"): {
                path: settings.expand_constants(data)
                for path, data in read_program(context.files, folder).items()
            }
            for folder in context.files.children("include")
            if context.files.is_folder(folder)
        }

    def adapt(self, source: Source) -> Source:
        language = source.language
        kattis_code = self._kattis_code(language)
        self._require_allowed(source, kattis_code)
        if self.settings.constants and any(source.code == other.code for other in self.solutions):
            expand = self.settings.expand_constants
            parts = tuple(replace(part, code=expand(part.code)) for part in source.parts)
            source = replace(source, code=expand(source.code), parts=parts)
        defaults = self.files_by_language.get("default", {})
        included = defaults | self.files_by_language.get(kattis_code, {})
        if not (included and language):
            return source
        added = {source.folder / path: data for path, data in included.items()}
        drivers = [
            path
            for path, data in added.items()
            if path.stem.lower() in ENTRY_POINTS
            and path.parent == source.folder
            and self._kattis_code(detect_language(path, data, self.languages)) == kattis_code
        ]
        # The driver becomes the main file. In C and C++, the linker finds `main` by itself.
        if drivers and not language.headers:
            added[source.folder / self._module_name(source, language)] = source.code
            source = replace(source, name=drivers[0].name, code=added.pop(drivers[0]))
        return with_files(source, added, self.languages)

    def _require_allowed(self, source: Source, kattis_code: str) -> None:
        allowed = self.settings.languages
        if allowed and kattis_code not in allowed:
            raise LanguageNotAllowedError(
                _("the problem allows only {languages}", languages=", ".join(allowed))
            )
        limit = self.settings.code_bytes
        size = len(source.code) + sum(len(part.code) for part in source.parts)
        if limit and source.language and size > limit:
            raise CompileError(f"the source is past the problem's limit of {limit / 1024:g} KiB")

    def _module_name(self, source: Source, language: Language) -> str:
        """Returns the file name that the driver expects, which a download may have changed."""
        code = self._kattis_code(language)
        examples = (other for other in self.solutions if self._kattis_code(other.language) == code)
        return plain_stem(PurePosixPath(next(examples, source).name).name) + language.endings[0]

    def _kattis_code(self, language: Language | None) -> str:
        key = next((key for key, other in self.languages.by_key.items() if other is language), "")
        return _KATTIS_CODES.get(key, key)
