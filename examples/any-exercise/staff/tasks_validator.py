"""Exits with 0 if standard input is a valid input of `tasks`."""

import sys
from graphlib import CycleError, TopologicalSorter

first, *lines = sys.stdin.read().splitlines() or [""]
if not (first.isdecimal() and 1 <= int(first) <= 100_000):
    sys.exit("expected 1 to 100,000 tasks")
sorter: TopologicalSorter[int] = TopologicalSorter()
for line in lines:
    ends = line.split()
    if len(ends) != 2 or not all(end.isdecimal() and 1 <= int(end) <= int(first) for end in ends):
        sys.exit(f"expected two tasks from 1 to {first}: {line!r}")
    sorter.add(int(ends[1]), int(ends[0]))
try:
    sorter.prepare()
except CycleError:
    sys.exit("the rules form a cycle")
