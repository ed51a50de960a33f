"""Prints an input of `pair`. Usage: pair_generator.py SIZE SEED"""

import random
import sys

size, seed = max(int(sys.argv[1]), 1), int(sys.argv[2])
random.seed(seed)
if size <= 20:
    # Close numbers give repeats, several answers or none.
    numbers = [random.randint(1, 2 * size) for _ in range(size)]
    target = random.randint(2, 4 * size)
else:
    # Only the last number is odd, like the target, so no search ends early by luck.
    numbers = [2 * random.randint(1, 10**8) for _ in range(size)]
    numbers[-1] += 1
    target = numbers[-2] + numbers[-1]
print(target, *numbers, sep="\n")
