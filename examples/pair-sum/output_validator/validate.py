"""Accepts any pair with the right sum: validate.py INPUT ANSWER FEEDBACK_FOLDER < OUTPUT"""

import sys
from pathlib import Path

ACCEPTED, REJECTED = 42, 43


def fault_of(numbers, target, has_pair, printed):
    if printed == [b"none"]:
        return "there is such a pair" if has_pair else None
    by_position = {b"%d" % position: number for position, number in enumerate(numbers, 1)}
    if len(printed) != 2 or len(by_position.keys() & printed) != 2:
        return "print two different positions, or `none`"
    total = sum(by_position[position] for position in printed)
    return None if total == target else f"those two numbers add up to {total}"


given, answer, feedback = map(Path, sys.argv[1:4])
_, target, *numbers = map(int, given.read_text().split())
has_pair = answer.read_text().strip() != "none"
if fault := fault_of(numbers, target, has_pair, sys.stdin.buffer.read().split()):
    (feedback / "teammessage.txt").write_text(fault)
    sys.exit(REJECTED)
sys.exit(ACCEPTED)
