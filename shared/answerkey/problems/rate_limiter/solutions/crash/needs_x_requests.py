"""Copies the first X times, and fails when there are fewer."""

x, y = map(int, input().split("/"))
n = int(input())
t = list(map(int, input().split()))
window = y * 10**9
out = [t[i] for i in range(x)]
for i in range(x, n):
    out.append(max(t[i], out[i - x] + window))
print(*out)
