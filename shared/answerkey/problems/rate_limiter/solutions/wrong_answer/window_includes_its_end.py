"""Waits 1 ns too long, as if a window included its end."""

x, y = map(int, input().split("/"))
n = int(input())
t = list(map(int, input().split()))
window = y * 10**9
for i in range(x, n):
    t[i] = max(t[i], t[i - x] + window + 1)
print(*t)
