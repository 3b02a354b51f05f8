"""Counts requests in windows that follow each other, where the window should slide."""

x, y = map(int, input().split("/"))
n = int(input())
t = list(map(int, input().split()))
window = y * 10**9
start, used = t[0], 0
for i in range(n):
    if t[i] >= start + window:
        start, used = t[i], 0
    elif used == x:
        start, used = start + window, 0
    t[i] = max(t[i], start)
    used += 1
print(*t)
