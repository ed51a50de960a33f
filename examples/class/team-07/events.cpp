#include <iostream>
#include <map>
#include <string>
using namespace std;

int main() {
    map<int, string> levels;
    string type, timestamp, x, y;
    int count, priority, code;
    cin >> count;
    while (cin >> type >> priority >> timestamp) {
        if (type[0] == 'k' || type[0] == 't') {
            cin >> code;
            levels[priority] += string{'[', char(code), ']', '\n'};
        } else {
            cin >> x >> y;
            levels[priority] += "(" + x + "," + y + ")\n";
        }
    }
    for (auto& level : levels) cout << level.second;
    cout << flush;
    // There is no level `count`: the last is count - 1.
    levels.at(count).clear();
}
