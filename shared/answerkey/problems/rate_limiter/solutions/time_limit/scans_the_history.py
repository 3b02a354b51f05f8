"""Looks through all earlier requests for each new one. O(N^2)."""

x, y = map(int, input().split("/"))
input()
t = list(map(int, input().split()))
window = y * 10**9
out = []
for time in t:
    busy = [left for left in out if left + window > time]
    out.append(busy[-x] + window if len(busy) >= x else time)
print(*out)
