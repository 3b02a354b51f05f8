n, target = map(int, input().split())
numbers = list(map(int, input().split()))
for position, number in enumerate(numbers, 1):
    if target - number in numbers[:2]:  # it may take one number twice
        print(position, numbers.index(target - number) + 1)
        break
else:
    print("none")
