"""A plausible wrong solution to MEXanization, for trying `answerkey stress`."""

for _ in range(int(input())):
    input()
    seen, mex, answers = set(), 0, []
    for value in map(int, input().split()):
        seen.add(value)
        while mex in seen:
            mex += 1
        answers.append(mex if answers else max(value, 1))
    print(*answers)
