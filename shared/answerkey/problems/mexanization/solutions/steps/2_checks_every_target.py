"""Checks every target for every prefix, with a walk from the largest value down. O(n^3)."""


def can_make(copies, target, length):
    need, cost = 1, target
    for value in range(target - 1, 0, -1):
        if copies[value] < need:
            cost += (need - copies[value]) * (value - 1)
            need += need - copies[value]
            if cost > length:
                return False
    return True


for _ in range(int(input())):
    n, row = int(input()), list(map(int, input().split()))
    copies, answers = [0] * n, []
    for length, value in enumerate(row, 1):
        if value < n:
            copies[value] += 1
        answers.append(max(k for k in range(1, length + 1) if can_make(copies, k, length)))
    print(max(row[0], 1), *answers[1:])
