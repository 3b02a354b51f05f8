"""An example submission for the rate limiter. It is right."""

most, seconds = map(int, input().split("/"))
input()
leaves = list(map(int, input().split()))
for index in range(most, len(leaves)):
    leaves[index] = max(leaves[index], leaves[index - most] + seconds * 10**9)
print(*leaves)
