"""An example submission for the rate limiter. Floating point loses its last digits."""

most, seconds = map(int, input().split("/"))
input()
leaves = list(map(int, input().split()))
for index in range(most, len(leaves)):
    leaves[index] = max(leaves[index], leaves[index - most] + seconds * 1e9)
print(*map(int, leaves))
