# The teacher's solution. It gives the answer to any input.
players = [input().split() for _ in range(int(input()))]
for name, score in sorted(players, key=lambda player: (-int(player[1]), player[0])):
    print(name, score)
