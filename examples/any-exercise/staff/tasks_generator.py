"""Prints an input of `tasks`. Usage: tasks_generator.py SIZE SEED"""

import random
import sys

size, seed = max(int(sys.argv[1]), 1), int(sys.argv[2])
random.seed(seed)
order = random.sample(range(1, size + 1), size)
print(size)
for _ in range(2 * (size - 1)):
    earlier, later = sorted(random.sample(range(size), 2))
    print(order[earlier], order[later])
