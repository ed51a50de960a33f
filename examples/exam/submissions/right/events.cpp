#include <iostream>
#include <memory>
#include <string>
#include "queue.h"

struct Event {
    long long timestamp;
    virtual ~Event() = default;
    virtual void read() = 0;
    virtual void print() const = 0;
};

struct Key : Event {
    int code;
    void read() override { std::cin >> timestamp >> code; }
    void print() const override { std::cout << '[' << char(code) << "]\n"; }
};

struct Click : Event {
    int x, y;
    void read() override { std::cin >> timestamp >> x >> y; }
    void print() const override { std::cout << '(' << x << ',' << y << ")\n"; }
};

int main() {
    int levels, priority;
    std::cin >> levels;
    PriorityQueue<std::shared_ptr<Event>> queue(levels);
    for (std::string type; std::cin >> type >> priority;) {
        std::shared_ptr<Event> event;
        if (type == "keyboard") event = std::make_shared<Key>();
        else event = std::make_shared<Click>();
        event->read();
        queue.enqueue(event, priority);
    }
    while (!queue.empty()) queue.dequeue()->print();
}
