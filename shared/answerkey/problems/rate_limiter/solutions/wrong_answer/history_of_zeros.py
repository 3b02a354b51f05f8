"""Starts as if X requests had left at time 0."""

x, y = map(int, input().split("/"))
n = int(input())
t = list(map(int, input().split()))
window = y * 10**9
out = [0] * x
for time in t:
    out.append(max(time, out[-x] + window))
print(*out[x:])
