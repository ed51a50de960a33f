#include <iostream>
#include <string>
#include "Queue.h"
using namespace std;

int main() {
    int levels, priority, a, b;
    string type, timestamp;
    cin >> levels;
    PriorityQueue<string> queue(levels);
    while (cin >> type >> priority >> timestamp >> a) {
        if (type == "keyboard") queue.enqueue({'[', char(a), ']'}, priority);
        else if (cin >> b) queue.enqueue("(" + to_string(a) + "," + to_string(b) + ")", priority);
    }
    while (!queue.empty()) cout << queue.dequeue() << endl;
}
