"""Makes zeros only of values at or above the target, and not of spare copies below it."""


def can_make(copies, target, length):
    need = 1
    for value in range(target - 1, 0, -1):
        need += max(need - copies[value], 0)
    return need <= length - sum(copies[1:target])


for _ in range(int(input())):
    n, row = int(input()), list(map(int, input().split()))
    copies, best, answers = [0] * (n + 1), 0, []
    for length, value in enumerate(row, 1):
        if value <= n:
            copies[value] += 1
        while can_make(copies, best + 1, length):
            best += 1
        answers.append(best)
    answers[0] = max(row[0], 1)
    print(*answers)
