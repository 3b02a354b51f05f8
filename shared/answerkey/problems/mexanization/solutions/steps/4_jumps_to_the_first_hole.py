"""Starts each walk at the largest missing value. Without repeats, it then ends in O(log n)."""


def hole_from(lower, value):
    """The largest missing value up to this one, or 0. The paths get shorter as they are used."""
    while lower[value] != value:
        lower[value] = lower[lower[value]]
        value = lower[value]
    return value


def cost_of(copies, lower, target, length):
    """It stops counting once the cost is past the length."""
    need, cost, value = 1, target, hole_from(lower, target - 1)
    while value and cost <= length:
        if copies[value] < need:
            cost += (need - copies[value]) * (value - 1)
            need += need - copies[value]
        value -= 1
    return cost


for _ in range(int(input())):
    n, row = int(input()), list(map(int, input().split()))
    copies, lower, best, cost, answers = [0] * (n + 1), list(range(n + 1)), 0, 0, []
    for length, value in enumerate(row, 1):
        if 0 < value < n:
            copies[value] += 1
            lower[value] = min(lower[value], value - 1)
        if value <= best or cost <= length:  # or else the last check would only fail again
            while (cost := cost_of(copies, lower, best + 1, length)) <= length:
                best += 1
        answers.append(best)
    print(max(row[0], 1), *answers[1:])
