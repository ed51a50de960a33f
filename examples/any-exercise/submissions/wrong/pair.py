import sys

target = int(input())
seen: dict[int, int] = {}
for position, line in enumerate(sys.stdin, 1):
    # Storing the number first lets it pair with itself.
    seen[int(line)] = position
    if target - int(line) in seen:
        print(seen[target - int(line)], position)
        sys.exit()
print("none")
