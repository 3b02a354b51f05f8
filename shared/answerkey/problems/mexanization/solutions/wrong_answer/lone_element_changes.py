"""Forgets that a lone element can stay as it is."""


def can_make(copies, target, length):
    need, cost = 1, target
    for value in range(target - 1, 0, -1):
        if cost > length:
            break
        missing = max(need - copies[value], 0)
        cost += missing * (value - 1)
        need += missing
    return cost <= length


for _ in range(int(input())):
    n, row = int(input()), list(map(int, input().split()))
    copies, best, answers = [0] * (n + 1), 0, []
    for length, value in enumerate(row, 1):
        if value <= n:
            copies[value] += 1
        while can_make(copies, best + 1, length):
            best += 1
        answers.append(best)
    print(*answers)
