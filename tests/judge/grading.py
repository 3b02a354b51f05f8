"""Runs `grade` on two tests of Coffee Break, and holds right solutions to those tests."""

import json
import shutil

import pytest

from tests.support.command import NO_HURRY, answerkey
from tests.support.zips import write_tree

# The answer to a single room is the room, so a solution need only echo it.
TESTS = {"1.in": b"1\n1\n5\n", "2.in": b"\xef\xbb\xbf1\r\n1\r\n[7]\r\n"}
RIGHT = b"input(); input(); print(int(input()))\n"
IN_C = b'#include <stdio.h>\nint main() { int a; scanf("%*d %*d %d", &a); printf("%d", a); }'
IN_JAVA = b"""package school; import java.util.*;
class Helper {} public class Rooms { public static void main(String[] words) {
    Scanner in = new Scanner(System.in); in.next(); in.next(); System.out.println(in.next()); } }"""
IN_RUST = b'fn main() { println!("{}", std::io::stdin().lines().nth(2).unwrap().unwrap()); }'


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


def grade(tmp_path, submissions, *options, **settings):
    """Returns the finished process, and the report's rows by the submission's name."""
    write_tree(tmp_path / "class", submissions)
    words = ["grade", "coffee-break", "class", "--tests", write_tree(tmp_path / "set", TESTS)]
    process = answerkey(*words, "--json", *NO_HURRY, *options, cwd=tmp_path, **settings)
    return process, {row["name"]: row for row in json.loads(process.stdout)["submissions"]}


def verdicts(rows):
    return {name: row["verdict"] for name, row in rows.items()}
