"""Gives each request the one of X places that is free first, in exact integers. O(N X)."""

x, y = map(int, input().split("/"))
input()
window, free_at, leaves = y * 10**9, [0] * x, []
for time in map(int, input().split()):
    place = free_at.index(min(free_at))
    leaves.append(max(time, free_at[place]))
    free_at[place] = leaves[-1] + window
print(*leaves)
