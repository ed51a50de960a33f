"""A checker in testlib's convention: INPUT OUTPUT ANSWER. 0 accepts and 1 rejects, with the reason on stderr."""

import sys
from pathlib import Path

given, output, answer = (Path(name).read_bytes().split() for name in sys.argv[1:4])
target, *numbers = map(int, given)
if output == [b"none"]:
    sys.exit(0 if answer == output else "there is a pair")
if len(output) != 2 or not all(word.isdigit() and len(word) < 10 for word in output):
    sys.exit("expected two positions, or `none`")
first, second = sorted(map(int, output))
if not 1 <= first < second <= len(numbers):
    sys.exit(f"expected two different positions from 1 to {len(numbers)}")
if numbers[first - 1] + numbers[second - 1] != target:
    sys.exit(f"{numbers[first - 1]} + {numbers[second - 1]} is not {target}")
