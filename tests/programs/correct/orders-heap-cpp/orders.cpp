// A binary heap that knows where each id is.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Order {
    int id, priority;
    bool toGo;
    string items;
};

vector<Order> heap;
vector<int> place;

bool before(const Order& a, const Order& b) {
    if (a.priority != b.priority) return a.priority < b.priority;
    if (a.toGo != b.toGo) return a.toGo;
    return a.id < b.id;
}

void exchange(int i, int j) {
    swap(heap[i], heap[j]);
    place[heap[i].id] = i;
    place[heap[j].id] = j;
}

void up(int i) {
    while (i > 0 && before(heap[i], heap[(i - 1) / 2])) {
        exchange(i, (i - 1) / 2);
        i = (i - 1) / 2;
    }
}

void down(int i) {
    int size = heap.size();
    while (2 * i + 1 < size) {
        int child = 2 * i + 1;
        if (child + 1 < size && before(heap[child + 1], heap[child])) child++;
        if (!before(heap[child], heap[i])) return;
        exchange(i, child);
        i = child;
    }
}

void removeAt(int i) {
    exchange(i, heap.size() - 1);
    heap.pop_back();
    if (i < (int)heap.size()) { down(i); up(i); }
}

int main() {
    int n, operations;
    cin >> n >> operations;
    place.resize(100001);
    while (operations--) {
        char operation;
        int id;
        cin >> operation >> id;
        if (operation == 'I') {
            int priority;
            string toGo, items;
            cin >> priority >> toGo >> ws;
            getline(cin, items);
            place.at(id) = heap.size();
            heap.push_back({id, priority, toGo == "true", items});
            up(heap.size() - 1);
            continue;
        }
        int at = place[id];
        if (operation == 'E') {
            removeAt(at);
        } else {
            heap[at].toGo = true;
            up(at);
        }
    }
    while (!heap.empty()) {
        cout << heap[0].id << (heap[0].toGo ? " true " : " false ") << heap[0].items << "\n";
        removeAt(0);
    }
}
