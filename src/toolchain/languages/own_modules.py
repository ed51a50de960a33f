"""Lets a program import its submission's modules from other folders, once Python has looked everywhere else."""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

HERE: str = os.path.dirname(__file__)


class OwnModules:
    @staticmethod
    def find_spec(name: str, package: object = None, _target: object = None) -> "ModuleSpec | None":
        if package:
            return None
        with open(os.path.join(HERE, "folders"), encoding="utf-8") as folders:
            root = os.path.dirname(HERE)
            return PathFinder.find_spec(name, [os.path.join(root, it) for it in folders.read().split("\0")])


sys.meta_path.append(OwnModules)
