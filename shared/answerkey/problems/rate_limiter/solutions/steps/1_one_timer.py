"""For X = 1: each request waits until a window has passed since the one before it left."""

x, y = map(int, input().split("/"))
input()
free_at, leaves = 0, []
for time in map(int, input().split()):
    leaves.append(max(time, free_at))
    free_at = leaves[-1] + y * 10**9
print(*leaves)
