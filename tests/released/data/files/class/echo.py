input(); input(); print(input())
