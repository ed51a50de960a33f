// Kruskal's algorithm, with disjoint sets in an array by label.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <vector>
using namespace std;

struct Street {
    long long from, to, id, distance, flow, condition;
};

bool before(const Street& a, const Street& b) {
    if (a.distance != b.distance) return a.distance < b.distance;
    if (a.condition != b.condition) return a.condition < b.condition;
    if (a.flow != b.flow) return a.flow > b.flow;
    return a.id < b.id;
}

vector<int> parent;

int root(int label) {
    while (parent.at(label) != 0) {
        if (parent[parent[label]] != 0) parent[label] = parent[parent[label]];
        label = parent[label];
    }
    return label;
}

int main() {
    int districts, count;
    cin >> districts >> count;
    vector<Street> streets(count);
    for (Street& s : streets) cin >> s.from >> s.to >> s.id >> s.distance >> s.flow >> s.condition;
    sort(streets.begin(), streets.end(), before);
    parent.resize(1000001);
    long long total = 0, conditions = 0, chosen = 0;
    for (const Street& s : streets) {
        int a = root(s.from), b = root(s.to);
        if (a == b) continue;
        parent[a] = b;
        cout << s.from << " " << s.to << " " << s.id << " " << s.distance << " " << s.flow << " " << s.condition << "\n";
        total += s.distance;
        conditions += s.condition;
        chosen++;
    }
    cout << "Distancia total a reparar: " << total << "\n";
    cout << "Estado promedio de las calles reparadas: " << (chosen ? lround((double)conditions / chosen) : 0) << "\n";
}
