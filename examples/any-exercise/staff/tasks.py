import sys
from graphlib import TopologicalSorter

count, *ends = map(int, sys.stdin.read().split())
sorter: TopologicalSorter[int] = TopologicalSorter({task: [] for task in range(1, count + 1)})
for earlier, later in zip(ends[::2], ends[1::2]):
    sorter.add(later, earlier)
print(*sorter.static_order())
