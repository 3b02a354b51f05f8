"""Describes what a program or a compiler is given: its files, tools and environment."""

import os
from dataclasses import dataclass
from pathlib import Path

import answerkey
import answerkey_tools

# Our own code holds the right solutions.
_OUR_CODE = [Path(path).resolve() for path in (*answerkey.__path__, *answerkey_tools.__path__)]


@dataclass(frozen=True)
class Policy:
    """`folder` holds the program, and `tools` are the folders of its compiler or interpreter.

    The `hidden` paths cannot be read, even if they lie among the system's or the tools' files.
    """

    folder: Path
    tools: tuple[Path, ...] = ()
    reads: tuple[Path, ...] = ()  # other paths that the tools need, such as their settings
    hidden: tuple[Path, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    writable: bool = False

    def environment(self, work: Path) -> dict[str, str]:
        """Returns a run's variables. Its folder, `work`, replaces /tmp, which is shared."""

        def redirect_tmp(value: str) -> str:
            path = Path(value)
            if path.is_relative_to("/tmp") and not any(map(path.is_relative_to, self._visible)):
                return str(work / path.relative_to("/tmp"))
            return value

        folders = [*(f"{tool}/bin" for tool in self.tools), "/usr/local/bin", "/usr/bin", "/bin"]
        extra = {name: redirect_tmp(value) for name, value in self.variables}
        return {"PATH": os.pathsep.join(folders), "LANG": "C.UTF-8", "TMPDIR": str(work), **extra}

    def access(self, reads: list[Path], writes: list[Path]) -> dict[str, list[str]]:
        """Returns the paths for a back end: all that the policy names, and one run's files."""
        paths = {
            "tools": self._visible,
            "hidden": [*_OUR_CODE, *self.hidden],
            "reads": [self.folder, *reads],
            "writes": [self.folder, *writes] if self.writable else writes,
        }
        return {kind: list(map(str, paths[kind])) for kind in paths}

    def strip_paths(self, text: str) -> str:
        """Removes the program's folder and the tools' folders from the paths in a message."""
        homes = (tool for tool in self.tools if tool in self._visible)
        for folder in (self.folder, *(home for home in homes if not home.is_relative_to("/usr"))):
            text = text.replace(f"{folder}/", "")
        return text

    @property
    def _visible(self) -> list[Path]:
        """The readable paths. A tool in `~/bin` must not open up the whole home folder."""
        return [*self.reads, *(tool for tool in self.tools if not Path.home().is_relative_to(tool))]
