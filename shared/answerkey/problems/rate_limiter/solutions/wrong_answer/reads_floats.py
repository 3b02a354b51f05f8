"""Reads the times as floats, which hold only 53 bits."""

x, y = map(int, input().split("/"))
n = int(input())
t = [int(float(word)) for word in input().split()]
window = y * 10**9
for i in range(x, n):
    t[i] = max(t[i], t[i - x] + window)
print(*t)
