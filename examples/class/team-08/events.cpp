#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int levels, priority, mostUrgent = INT_MAX;
    cin >> levels;
    vector<string> output(levels);
    string type, timestamp;
    for (long long a, b; cin >> type >> priority >> timestamp >> a;) {
        if (priority < mostUrgent) mostUrgent = priority;
        if (type[0] == 'k' || type[0] == 't') output[priority] += "[" + string(1, a) + "]\n";
        else if (cin >> b) output[priority] += "(" + to_string(a) + "," + to_string(b) + ")\n";
    }
    for (int level = mostUrgent; level < levels; level++) cout << output[level];
}
