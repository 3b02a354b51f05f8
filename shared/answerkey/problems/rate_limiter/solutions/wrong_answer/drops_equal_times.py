"""Takes requests with equal times to be one request."""

x, y = map(int, input().split("/"))
input()
t = sorted(set(map(int, input().split())))
window = y * 10**9
for i in range(x, len(t)):
    t[i] = max(t[i], t[i - x] + window)
print(*t)
