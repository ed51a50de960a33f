"""Finds a submission's modules as if it ran from its own folder or one above, once Python has looked everywhere else."""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

ROOT: str = os.path.dirname(os.path.dirname(__file__))


class OwnModules:
    @staticmethod
    def find_spec(name: str, package: object = None, _target: object = None) -> "ModuleSpec | None":
        if package:
            return None
        homes = [os.path.dirname(sys.argv[0])]
        while homes[-1].startswith(ROOT + os.sep):
            homes.append(os.path.dirname(homes[-1]))
        added = [os.path.relpath(str(folder).replace("\\", "/") or ".") for folder in sys.path]
        folders = [os.path.normpath(os.path.join(home, folder)) for home in homes for folder in added]
        return PathFinder.find_spec(name, [folder for folder in folders + homes if folder.startswith(ROOT)])


sys.meta_path.append(OwnModules)
