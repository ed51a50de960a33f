"""Exits with 0 if standard input is a valid input of `pair`."""

import sys

lines = sys.stdin.read().splitlines()
if not 2 <= len(lines) <= 200_001:
    sys.exit("expected a target and 1 to 200,000 numbers")
for line in lines:
    if not (line.isdecimal() and 1 <= int(line) <= 10**9):
        sys.exit(f"not a number from 1 to 10^9: {line!r}")
