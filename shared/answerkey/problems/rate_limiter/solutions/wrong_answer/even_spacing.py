"""Spaces all requests evenly, though X may leave together."""

x, y = map(int, input().split("/"))
n = int(input())
t = list(map(int, input().split()))
window = y * 10**9
for i in range(1, n):
    t[i] = max(t[i], t[i - 1] + window // x)
print(*t)
