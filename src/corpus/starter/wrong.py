# A wrong solution: it leaves players with equal scores in the order of the input.
players = [input().split() for _ in range(int(input()))]
for name, score in sorted(players, key=lambda player: -int(player[1])):
    print(name, score)
