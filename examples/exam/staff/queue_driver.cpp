// Runs the commands on standard input against the student's PriorityQueue<T>.
#include <iostream>
#include <string>

#include "queue.h"

template <class T>
void drain(PriorityQueue<T>& queue) {
    while (!queue.empty()) std::cout << queue.dequeue() << "\n";
}

template <class T>
void run(int levels) {
    PriorityQueue<T> queue(levels);
    for (std::string command; std::cin >> command;) {
        if (command == "enqueue") {
            T item;
            int priority;
            std::cin >> item >> priority;
            queue.enqueue(item, priority);
        } else if (command == "dequeue") {
            try {
                T item = queue.dequeue();
                std::cout << item << "\n";
            } catch (...) {
                std::cout << "exception\n";
            }
        } else if (command == "count") {
            std::cout << queue.count() << (queue.empty() ? " empty\n" : " not empty\n");
        } else if (command == "copy") {
            PriorityQueue<T> copy(queue);
            drain(copy);
        } else if (command == "assign") {
            PriorityQueue<T> other(1);
            other.enqueue(T(), 0);
            other = queue;
            drain(other);
        }
    }
}

int main() {
    std::string type;
    int levels;
    std::cin >> type >> levels;
    if (type == "numbers") run<int>(levels);
    else run<std::string>(levels);
}
