// A heap of priorities and arrival numbers.
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>
using namespace std;

typedef pair<int, long long> Key;

int main() {
    int levels, priority;
    long long timestamp;
    string type;
    cin >> levels;
    priority_queue<pair<Key, string>, vector<pair<Key, string>>, greater<pair<Key, string>>> events;
    for (int arrival = 0; cin >> type >> priority >> timestamp; arrival++) {
        int a, b;
        string text;
        if (type == "keyboard") {
            cin >> a;
            text = {'[', (char)a, ']'};
        } else {
            cin >> a >> b;
            text = "(" + to_string(a) + "," + to_string(b) + ")";
        }
        events.push({Key(priority, arrival), text});
    }
    for (; !events.empty(); events.pop()) cout << events.top().second << "\n";
}
