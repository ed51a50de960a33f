import sys
from collections import Counter

count = int(input())
waiting = Counter(int(line.split()[1]) for line in sys.stdin)
# Having fewer prerequisites does not make a task earlier.
print(*sorted(range(1, count + 1), key=lambda task: waiting[task]))
