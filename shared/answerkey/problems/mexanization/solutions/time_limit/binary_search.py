"""Searches for each prefix's answer from nothing, with a walk over all values each time."""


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
    copies, answers = [0] * (n + 1), []
    for length, value in enumerate(row, 1):
        if value <= n:
            copies[value] += 1
        low, high = 1, length
        while low < high:
            middle = (low + high + 1) // 2
            if can_make(copies, middle, length):
                low = middle
            else:
                high = middle - 1
        answers.append(low)
    answers[0] = max(row[0], 1)
    print(*answers)
