"""An example submission for the rate limiter. It prints a prompt, which a judge rejects."""

most, seconds = map(int, input("Enter the limit: ").split("/"))
input()
leaves = []
for arrival in map(int, input().split()):
    allowed = leaves[-most] + seconds * 10**9 if len(leaves) >= most else 0
    leaves.append(max(arrival, allowed))
print(*leaves)
