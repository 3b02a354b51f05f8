"""Counts the window from when the earlier request arrived, not from when it left."""

x, y = map(int, input().split("/"))
n = int(input())
t = list(map(int, input().split()))
window = y * 10**9
print(*(max(t[i], t[i - x] + window) if i >= x else t[i] for i in range(n)))
