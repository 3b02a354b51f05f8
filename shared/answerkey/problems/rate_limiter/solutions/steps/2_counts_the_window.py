"""Counts the earlier requests in the window, and waits until there are fewer than X. O(N^2)."""

x, y = map(int, input().split("/"))
input()
window, leaves = y * 10**9, []
for time in map(int, input().split()):
    now = max([time, *leaves])
    busy = [left for left in leaves if left + window > now]
    leaves.append(now if len(busy) < x else min(busy) + window)
print(*leaves)
