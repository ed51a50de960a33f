// A sample submission that is right.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

struct Player {
    std::string name;
    int score;
};

int main() {
    int count;
    std::cin >> count;
    std::vector<Player> players(count);
    for (Player& player : players) std::cin >> player.name >> player.score;
    std::sort(players.begin(), players.end(), [](const Player& a, const Player& b) {
        return a.score != b.score ? a.score > b.score : a.name < b.name;
    });
    for (const Player& player : players) std::cout << player.name << ' ' << player.score << '\n';
}
