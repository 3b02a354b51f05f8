"""Reads only the first digit of X."""

rate = input().split()
x, y = int(rate[0][0]), int(rate[2])
n = int(input())
t = list(map(int, input().split()))
window = y * 10**9
for i in range(x, n):
    t[i] = max(t[i], t[i - x] + window)
print(*t)
