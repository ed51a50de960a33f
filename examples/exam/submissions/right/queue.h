#pragma once
#include <list>
#include <map>
#include <stdexcept>

template <class T>
class PriorityQueue {
    int levels, size = 0;
    std::map<int, std::list<T>> used;

public:
    explicit PriorityQueue(int levels) : levels(levels) {}
    int count() const { return size; }
    bool empty() const { return size == 0; }

    void enqueue(const T& item, int priority) {
        if (priority < 0 || priority >= levels) throw std::out_of_range("no such level");
        used[priority].push_back(item);
        size++;
    }

    T dequeue() {
        if (empty()) throw std::runtime_error("the queue is empty");
        std::list<T>& level = used.begin()->second;
        T item = level.front();
        level.pop_front();
        if (level.empty()) used.erase(used.begin());
        size--;
        return item;
    }
};
