"""What one program or compiler is given: its files, its tools and its environment."""

import os
from dataclasses import dataclass
from pathlib import Path

import answerkey
import answerkey_tools

# Our own code holds the right solutions.
_OUR_CODE = [Path(path).resolve() for path in (*answerkey.__path__, *answerkey_tools.__path__)]


@dataclass(frozen=True)
class Policy:
    """`folder` holds the program. `tools` are the folders of its compiler or interpreter."""

    folder: Path
    tools: tuple[Path, ...] = ()
    reads: tuple[Path, ...] = ()  # what else the tools need, such as their settings
    hidden: tuple[Path, ...] = ()  # even if they lie among the system's or the tools' files
    variables: tuple[tuple[str, str], ...] = ()
    writable: bool = False

    def environment(self, work: Path) -> dict[str, str]:
        """`work` is the run's own folder. It stands in for /tmp, which other programs share."""

        def moved(value: str) -> str:
            path = Path(value)
            if path.is_relative_to("/tmp") and not any(map(path.is_relative_to, self._shown)):
                return str(work / path.relative_to("/tmp"))
            return value

        folders = [*(f"{tool}/bin" for tool in self.tools), "/usr/local/bin", "/usr/bin", "/bin"]
        own = {name: moved(value) for name, value in self.variables}
        return {"PATH": os.pathsep.join(folders), "LANG": "C.UTF-8", "TMPDIR": str(work), **own}

    def access(self, reads: list[Path], writes: list[Path]) -> dict[str, list[str]]:
        """What a back end allows: all that the policy names, and the files of one run."""
        paths = {
            "tools": self._shown,
            "hidden": [*_OUR_CODE, *self.hidden],
            "reads": [self.folder, *reads],
            "writes": [self.folder, *writes] if self.writable else writes,
        }
        return {kind: list(map(str, paths[kind])) for kind in paths}

    def shortened(self, text: str) -> str:
        """A message without this machine's own folders."""
        homes = (tool for tool in self.tools if tool in self._shown)
        for folder in (self.folder, *(home for home in homes if not home.is_relative_to("/usr"))):
            text = text.replace(f"{folder}/", "")
        return text

    @property
    def _shown(self) -> list[Path]:
        """A tool in `~/bin` must not open up the whole home folder."""
        return [*self.reads, *(tool for tool in self.tools if not Path.home().is_relative_to(tool))]
