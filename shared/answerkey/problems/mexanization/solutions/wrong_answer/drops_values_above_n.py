"""Ignores values above n, though each can become a zero."""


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
    copies, length, best, answers = [0] * (n + 1), 0, 1, []
    for value in row:
        if value <= n:
            copies[value] += 1
            length += 1
        while can_make(copies, best + 1, length):
            best += 1
        answers.append(best)
    answers[0] = max(row[0], 1)
    print(*answers)
