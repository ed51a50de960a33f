import sys
from collections import defaultdict

levels: dict[int, list[str]] = defaultdict(list)
for fields in map(str.split, sys.stdin):
    if len(fields) == 4:
        levels[int(fields[1])].append("[%c]\n" % int(fields[3]))
    elif len(fields) == 5:
        levels[int(fields[1])].append("(%d,%d)\n" % (int(fields[3]), int(fields[4])))
for level in sorted(levels):
    sys.stdout.writelines(levels[level])
