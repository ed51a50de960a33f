// Prim's algorithm, with a heap and adjacency lists in a hash table.
#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <queue>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;

// Distance, condition, minus the flow, id, from, to: smaller is better.
typedef array<long long, 6> Street;

int main() {
    int districts, count;
    cin >> districts >> count;
    unordered_map<int, vector<Street>> around;
    int start = 1;
    while (count--) {
        long long from, to, id, distance, flow, condition;
        cin >> from >> to >> id >> distance >> flow >> condition;
        Street street = {distance, condition, -flow, id, from, to};
        around[from].push_back(street);
        around[to].push_back(street);
        start = from;
    }
    priority_queue<Street, vector<Street>, greater<Street>> frontier;
    unordered_set<int> reached = {start};
    for (const Street& street : around[start]) frontier.push(street);
    vector<Street> chosen;
    while (!frontier.empty()) {
        Street best = frontier.top();
        frontier.pop();
        int next = reached.count(best[4]) ? best[5] : best[4];
        if (!reached.insert(next).second) continue;
        chosen.push_back(best);
        for (const Street& street : around[next]) frontier.push(street);
    }
    sort(chosen.begin(), chosen.end());
    long long total = 0;
    double conditions = 0;
    for (const Street& s : chosen) {
        cout << s[4] << " " << s[5] << " " << s[3] << " " << s[0] << " " << -s[2] << " " << s[1] << "\n";
        total += s[0];
        conditions += s[1];
    }
    cout << "Distancia total a reparar: " << total << "\n";
    cout << "Estado promedio de las calles reparadas: " << (chosen.empty() ? 0 : lrint(conditions / chosen.size())) << "\n";
}
