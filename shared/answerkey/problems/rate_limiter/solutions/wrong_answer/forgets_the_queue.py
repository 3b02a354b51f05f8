"""Starts afresh after a pause of one window, though requests may still be waiting."""

x, y = map(int, input().split("/"))
n = int(input())
t = list(map(int, input().split()))
window = y * 10**9
out, start = [], 0
for i in range(n):
    if i and t[i] - t[i - 1] >= window:
        start = i
    out.append(max(t[i], out[i - x] + window) if i - start >= x else t[i])
print(*out)
