import sys

orders: dict[int, list[str]] = {}
for row in sys.stdin:
    letter, *rest = row.strip().split(None, 4) or [""]
    if letter == "I":
        orders[int(rest[0])] = rest[1:]
    elif letter == "C":
        orders[int(rest[0])][1] = "true"
    elif letter == "E":
        orders.pop(int(rest[0]))
for _, _, number in sorted((int(o[0]), o[1] == "false", number) for number, o in orders.items()):
    print("", number, orders[number][1], orders[number][2])
