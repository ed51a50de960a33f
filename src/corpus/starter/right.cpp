// A sample submission that is right.
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <tuple>

struct Order {
    int priority;
    bool to_go;
    std::string items;
};

int main() {
    long capacity, operations;
    std::cin >> capacity >> operations;
    std::map<long, Order> pending;
    while (operations--) {
        char operation;
        long id;
        std::cin >> operation >> id;
        if (operation == 'I') {
            Order& order = pending[id];
            std::cin >> order.priority >> std::boolalpha >> order.to_go >> std::ws;
            std::getline(std::cin, order.items);
        } else if (operation == 'E') {
            pending.erase(id);
        } else {
            pending[id].to_go = true;
        }
    }
    std::set<std::tuple<int, bool, long>> queue;
    for (const auto& entry : pending) {
        queue.emplace(entry.second.priority, !entry.second.to_go, entry.first);
    }
    for (const auto& place : queue) {
        const long id = std::get<2>(place);
        std::cout << id << (pending[id].to_go ? " true " : " false ") << pending[id].items << '\n';
    }
}
