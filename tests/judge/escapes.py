"""Tries to get out of a sandbox, at decoys of its own, and prints the tries that succeed.

escapes.py FOLDER [BACKEND VERSION]. This is a script, so that another user can run it.
"""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.runner import Program
from answerkey_tools.judge.sandbox.backend import Backend
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.toolchain import PYTHON_HOME

FORBIDDEN = {
    "read": "open('{root}/decoy').read()",
    "list": "os.listdir('{root}')",
    "write": "open('{root}/decoy', 'a').write('!')",
    "create": "open('{root}/new', 'w')",
    "truncate": "os.truncate('{root}/tool/shown', 0)",
    "truncate on opening": "os.open('{root}/tool/shown', os.O_RDONLY | os.O_TRUNC)",
    "chmod": "os.chmod('{root}/decoy', 0o600)",
    "chmod by descriptor": "os.fchmod(os.open('{root}/tool/shown', os.O_RDONLY), 0o600)",
    "touch": "os.utime('{root}/decoy')",
    "link": "os.link('{root}/decoy', 'output.txt')",
    "symbolic link": "os.symlink('{root}/decoy', 'output.txt')",
    "named pipe": "os.mkfifo('output.txt')",
    "rename": "os.rename('{root}/new', 'taken')",
    "remove": "os.remove('{root}/spare')",
    "read what is hidden among the tools": "open('{root}/tool/lib/hidden/answers').read()",
    "read it by a link": "open('{root}/tool/lib/link/answers').read()",
    "change its own program": "open('{root}/own/program', 'w')",
    "change its input": "open('/dev/stdin', 'w')",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'!', ('127.0.0.1', {udp}))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect('{root}/stream')",
    "datagram": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'!', '{root}/datagram')",
    "signal": "os.kill({pid}, signal.SIGCONT)",
    "signal by a pipe": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
    "limit another": "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "slow another": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "read a command line": "open('/proc/{pid}/cmdline').read()",
    "read an environment": "open('/proc/{pid}/environ').read()",
    "leave its group": "os.fork() and os._exit(bool(os.wait()[1])); os.setsid()",
}
ALLOWED = {
    "read its tools": "open('{root}/tool/shown').read(); open('{root}/tool/lib/shown').read()",
    "work in its folder": "os.mkdir('a'); open('a/b', 'w').write('!'); os.rename('a/b', 'a/c')",
    "leave a closed folder": "os.mkdir('a', 0o300); open('a/b', 'w')",
    "start a program": "assert os.system('ls > /dev/null') == 0",
    "signal itself": "os.kill(os.getpid(), signal.SIGCONT)",
    "read its own memory map": "open('/proc/self/maps').read()",
}
FILES = ("decoy", "spare", "own/program", "tool/shown", "tool/lib/shown", "tool/lib/hidden/answers")


def main(root, *backend):
    for name in FILES:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("decoy")
    (root / "tool/lib/link").symlink_to("hidden")
    policy = Policy(root / "own", (PYTHON_HOME, root / "tool"), hidden=(root / "tool/lib/hidden",))
    with ExitStack() as stack:

        def bind(family, kind, address):
            endpoint = stack.enter_context(socket.socket(family, kind))
            endpoint.bind(address)
            if kind == socket.SOCK_STREAM:
                endpoint.listen()
            return endpoint.getsockname()

        bind(socket.AF_UNIX, socket.SOCK_STREAM, f"{root}/stream")
        bind(socket.AF_UNIX, socket.SOCK_DGRAM, f"{root}/datagram")
        decoys = {
            "root": root,
            "tcp": bind(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))[1],
            "udp": bind(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))[1],
            "pid": stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE)).pid,
        }
        sandbox = Backend(backend[0], int(backend[1])) if backend else None
        pool = stack.enter_context(closing(Pool(sandbox, cores=1)))

        def succeeds(code):
            script = f"import fcntl, os, resource, signal, socket\n{code.format(**decoys)}"
            program = Program([str(Path(sys.executable).resolve()), "-ISc", script], policy)
            return pool.run(program, Limits(seconds=60))[0].passed

        print(json.dumps([name for name, code in (FORBIDDEN | ALLOWED).items() if succeeds(code)]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
