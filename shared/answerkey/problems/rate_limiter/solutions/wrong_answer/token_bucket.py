"""Uses a token bucket, which refills during a burst and so lets more than X through."""

x, y = map(int, input().split("/"))
n = int(input())
t = list(map(int, input().split()))
window = y * 10**9
step, full_at = window // x, 0
for i in range(n):
    t[i] = max(t[i], full_at - (x - 1) * step)
    full_at = max(full_at, t[i]) + step
print(*t)
