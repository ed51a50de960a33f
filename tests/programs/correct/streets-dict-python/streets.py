# Kruskal's algorithm, with disjoint sets in a dictionary.
import sys

parent: dict[int, int] = {}


def root(label: int) -> int:
    while parent.setdefault(label, label) != label:
        parent[label] = parent[parent[label]]
        label = parent[label]
    return label


def main() -> None:
    numbers = [int(word) for word in sys.stdin.read().split()]
    streets = [numbers[at : at + 6] for at in range(2, len(numbers), 6)]
    streets.sort(key=lambda s: (s[3], s[5], -s[4], s[2]))
    chosen = []
    for street in streets:
        a, b = root(street[0]), root(street[1])
        if a != b:
            parent[a] = b
            chosen.append(street)
            print(*street)
    conditions = sum(s[5] for s in chosen)
    print("Distancia total a reparar:", sum(s[3] for s in chosen))
    print("Estado promedio de las calles reparadas:", round(conditions / len(chosen)) if chosen else 0)


main()
