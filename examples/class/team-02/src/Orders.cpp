#include <iostream>
#include <map>
#include <string>
#include <tuple>
#include "..\tads\Heap.h"
using namespace std;

typedef tuple<int, bool, long long, string> Order;

int main() {
    long long n, operations, id;
    char letter;
    cin >> n >> operations;
    map<long long, Order> pending;
    while (cin >> letter >> id) {
        if (letter == 'E') pending.erase(id);
        if (letter == 'C') get<1>(pending[id]) = false;
        if (letter == 'I') {
            int priority;
            string toGo, items;
            getline(cin >> priority >> toGo >> ws, items);
            pending[id] = Order(priority, toGo == "false", id, items);
        }
    }
    Heap<Order> heap;
    for (auto& entry : pending) heap.push(entry.second);
    while (!heap.empty()) {
        Order next = heap.pop();
        cout << get<2>(next) << (get<1>(next) ? " false " : " true ") << get<3>(next) << "\n";
    }
}
