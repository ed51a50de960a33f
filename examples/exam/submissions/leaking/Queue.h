#pragma once
#include <stdexcept>
#include <vector>

// No node is ever deleted.
template <class T>
class PriorityQueue {
    struct Node {
        T item;
        Node* next;
    };
    std::vector<Node*> first, last;
    int size = 0;

public:
    PriorityQueue(int levels) : first(levels), last(levels) {}
    int count() { return size; }
    bool empty() { return size == 0; }

    void enqueue(T item, int priority) {
        Node* node = new Node{item, nullptr};
        (first[priority] ? last[priority]->next : first[priority]) = node;
        last[priority] = node;
        size++;
    }

    T dequeue() {
        for (Node*& head : first) {
            if (!head) continue;
            T item = head->item;
            head = head->next;
            size--;
            return item;
        }
        throw std::runtime_error("empty");
    }
};
