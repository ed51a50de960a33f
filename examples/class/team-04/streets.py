import sys

numbers = list(map(int, sys.stdin.read().split()))
districts = numbers[0]
streets = list(zip(*[iter(numbers[2:])] * 6))
groups: dict[int, list[int]] = {}
total = conditions = 0
for street in sorted(streets, key=lambda s: (s[3], s[5], -s[4], s[2])):
    small, large = sorted((groups.setdefault(end, [end]) for end in street[:2]), key=len)
    if small is not large:
        large += small
        for label in small:
            groups[label] = large
        total += street[3]
        conditions += street[5]
        print("%d %d %d %d %d %d" % street)
print(f"Distancia total a reparar: {total}")
print(f"Estado promedio de las calles reparadas: {conditions // max(districts - 1, 1)}")
