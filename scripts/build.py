"""Updates build/compiled or build/checked, a compiled copy of both packages: build.py NAME.

Files are compared by content, so no edit is missed, whatever its time stamp says.
"""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

COMPILE_SCRIPT = Path("shared/extensions.py").resolve()
Files = dict[Path, bytes]


def main(name: str) -> None:
    target = Path("build", name)
    target.mkdir(parents=True, exist_ok=True)
    with (target / ".ready").open("a+") as stamp:
        fcntl.flock(stamp, fcntl.LOCK_EX)  # a second make waits here
        stamp.seek(0)
        in_source_tree = read_files(Path("shared")) | read_files(Path("tools"))
        in_target = read_files(target)
        sources = {path: data for path, data in in_source_tree.items() if path.suffix != ".so"}
        wanted = sources | {path: data for path, data in in_target.items() if path.suffix == ".so"}
        if stamp.read() != digest(wanted):
            print(f"Compiling the modules for {target}", flush=True)
            with TemporaryDirectory() as copy:  # so that a later edit cannot get into this build
                write_files(sources, Path(copy))
                if subprocess.call([sys.executable, COMPILE_SCRIPT, ".", f"--{name}"], cwd=copy):
                    sys.exit("Compiling failed.")
                wanted = read_files(Path(copy))
        if in_target != wanted:
            write_files(wanted, target)
        stamp.truncate(0)
        stamp.write(digest(wanted))


def digest(files: Files) -> str:
    """Hashes the compiled modules and everything that they are made from."""
    relevant = {
        path
        for path in files
        if path.suffix in {".pyx", ".h", ".so"} or path.with_suffix(".pxd") in files
    }
    tools = [COMPILE_SCRIPT.read_text(), Path("requirements/dev.txt").read_text(), sys.version]
    settings = [os.environ.get(name) for name in ("CC", "CFLAGS")]
    inputs = [(path, files[path]) for path in sorted(relevant)]
    return hashlib.sha256(repr([tools, settings, inputs]).encode()).hexdigest()


def read_files(root: Path) -> Files:
    packages = (init.parent for init in root.glob("answerkey*/__init__.py"))
    paths = (path for package in packages for path in package.rglob("[!.]*") if path.is_file())
    return {
        path.relative_to(root): path.read_bytes()
        for path in paths
        if path.parent.name != "__pycache__"
    }


def write_files(files: Files, root: Path) -> None:
    """Replaces each file in one step, since tests may be using `root`, and removes all others."""
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / ".new").write_bytes(data)
        (root / ".new").replace(root / path)
    kept = {root / part for path in files for part in (path, *path.parents)}
    for path in set(root.rglob("[!.]*")) - kept:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)


if __name__ == "__main__":
    main(sys.argv[1])
