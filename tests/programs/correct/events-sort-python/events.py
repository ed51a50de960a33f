# A list, and one stable sort.
import sys


def main() -> None:
    events: list[tuple[int, str]] = []
    for line in sys.stdin.read().splitlines()[1:]:
        words = line.split()
        if words[0] == "keyboard":
            text = "[" + chr(int(words[3])) + "]"
        else:
            text = f"({int(words[3])},{int(words[4])})"
        events.append((int(words[1]), text))
    events.sort(key=lambda event: event[0])
    for _, text in events:
        print(text)


main()
