from itertools import combinations

n, target = map(int, input().split())
numbers = list(map(int, input().split()))
pairs = [(i, j) for i, j in combinations(range(n), 2) if numbers[i] + numbers[j] == target]
print(*(index + 1 for index in pairs[-1]) if pairs else ["none"])
