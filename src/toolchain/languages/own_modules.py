"""Puts the folders that hold a program's own modules on Python's search path. cotejo adds the call."""

import os
import sys


def search(first: "list[str]", last: "list[str]") -> None:
    """Takes the folders to search before Python's library and after it, from the program's root."""
    root = os.path.dirname(os.path.dirname(__file__))
    sys.path[:0] = [os.path.join(root, folder) for folder in first]
    sys.path.extend(os.path.join(root, folder) for folder in last)
