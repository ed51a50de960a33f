#pragma once
#include <algorithm>
#include <functional>
#include <vector>

template <class T>
class Heap {
    std::vector<T> items;

public:
    bool empty() const { return items.empty(); }

    void push(const T& item) {
        items.push_back(item);
        std::push_heap(items.begin(), items.end(), std::greater<T>());
    }

    T pop() {
        std::pop_heap(items.begin(), items.end(), std::greater<T>());
        T least = items.back();
        items.pop_back();
        return least;
    }
};
