import sys

target, *numbers = map(int, sys.stdin.read().split())
last = {number: position for position, number in enumerate(numbers, 1)}
for position, number in enumerate(numbers, 1):
    if last.get(target - number, position) != position:
        print(position, last[target - number])
        break
else:
    print("none")
