# A sample submission that is wrong: it forgets that an order to go wins a tie.
import sys

priority: "dict[int, int]" = {}
to_go: "dict[int, str]" = {}
items: "dict[int, str]" = {}
for words in map(str.split, sys.stdin):
    if len(words) < 2 or words[0].isdigit():
        continue
    order = int(words[1])
    if words[0] == "I":
        priority[order], to_go[order], items[order] = int(words[2]), words[3], " ".join(words[4:])
    elif words[0] == "E":
        del priority[order]
    else:
        to_go[order] = "true"
for order in sorted(priority, key=lambda order: (priority[order], order)):
    print(order, to_go[order], items[order])
