#pragma once
#include <vector>

// Each level is a stack, and an empty queue throws nothing.
template <class T>
class PriorityQueue {
    std::vector<std::vector<T>> levels;
    int size = 0;

public:
    PriorityQueue(int count) : levels(count) {}
    int count() { return size; }
    bool empty() { return size == 0; }

    void enqueue(T item, int priority) {
        levels[priority].push_back(item);
        size++;
    }

    T dequeue() {
        for (auto& level : levels) {
            if (level.empty()) continue;
            T item = level.back();
            level.pop_back();
            size--;
            return item;
        }
        return T();
    }
};
