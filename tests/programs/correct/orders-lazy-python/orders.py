# A heap whose outdated entries are skipped when they come out.
import heapq
import sys


def main() -> None:
    heap: list[tuple[int, bool, int, str]] = []
    current: dict[int, tuple[int, bool, int, str]] = {}
    for line in sys.stdin.read().splitlines()[2:]:
        words = line.split(maxsplit=4)
        number = int(words[1])
        if words[0] == "E":
            del current[number]
            continue
        if words[0] == "I":
            current[number] = (int(words[2]), words[3] == "false", number, words[4])
        else:
            current[number] = (current[number][0], False, number, current[number][3])
        heapq.heappush(heap, current[number])
    while heap:
        entry = heapq.heappop(heap)
        _, eat_in, number, items = entry
        if current.get(number) is entry:
            print(number, "false" if eat_in else "true", items)


main()
