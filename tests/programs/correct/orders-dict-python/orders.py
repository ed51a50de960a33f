# A dictionary of pending orders, sorted once at the end.
import sys


def main() -> None:
    lines = sys.stdin.read().splitlines()
    pending: dict[int, tuple[int, bool, str]] = {}
    for line in lines[2:]:
        words = line.split(maxsplit=4)
        number = int(words[1])
        if words[0] == "I":
            pending[number] = (int(words[2]), words[3] == "true", words[4])
        elif words[0] == "E":
            del pending[number]
        else:
            priority, to_go, items = pending[number]
            pending[number] = (priority, True, items)
    for number in sorted(pending, key=lambda n: (pending[n][0], not pending[n][1], n)):
        _, to_go, items = pending[number]
        print(number, str(to_go).lower(), items)


main()
