// A hash table of pending orders, sorted once at the end.
#include <algorithm>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

struct Order {
    int id, priority;
    bool toGo;
    string items;
};

bool before(const Order* a, const Order* b) {
    if (a->priority != b->priority) return a->priority < b->priority;
    if (a->toGo != b->toGo) return a->toGo;
    return a->id < b->id;
}

int main() {
    int n, operations;
    cin >> n >> operations;
    unordered_map<int, Order> pending;
    for (int i = 0; i < operations; i++) {
        char operation;
        int id;
        cin >> operation >> id;
        if (operation == 'I') {
            Order& order = pending[id];
            order.id = id;
            cin >> order.priority >> boolalpha >> order.toGo >> ws;
            getline(cin, order.items);
        } else if (operation == 'E') {
            pending.erase(id);
        } else {
            pending[id].toGo = true;
        }
    }
    vector<Order*> list;
    for (auto& entry : pending) list.push_back(&entry.second);
    sort(list.begin(), list.end(), before);
    for (Order* order : list) cout << order->id << " " << boolalpha << order->toGo << " " << order->items << "\n";
}
