#include <iostream>
#include <vector>
using namespace std;

int main() {
    int count;
    cin >> count;
    vector<vector<int>> after(count + 1);
    vector<int> waiting(count + 1), ready;
    for (int a, b; cin >> a >> b; waiting[b]++) after[a].push_back(b);
    for (int task = 1; task <= count; task++)
        if (waiting[task] == 0) ready.push_back(task);
    while (!ready.empty()) {
        int task = ready.back();
        ready.pop_back();
        cout << task << "\n";
        for (int next : after[task])
            if (--waiting[next] == 0) ready.push_back(next);
    }
}
