// An array of linked queues, one for each level.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Node {
    string text;
    Node* next;
};

int main() {
    int levels;
    cin >> levels;
    vector<Node*> first(levels), last(levels);
    string type;
    int priority;
    long long timestamp;
    while (cin >> type >> priority >> timestamp) {
        Node* node = new Node{"", nullptr};
        if (type == "keyboard") {
            int code;
            cin >> code;
            node->text = "[" + string(1, code) + "]";
        } else {
            int x, y;
            cin >> x >> y;
            node->text = "(" + to_string(x) + "," + to_string(y) + ")";
        }
        if (first[priority]) last[priority]->next = node;
        else first[priority] = node;
        last[priority] = node;
    }
    for (int level = 0; level < levels; level++) {
        while (Node* node = first[level]) {
            cout << node->text << "\n";
            first[level] = node->next;
            delete node;
        }
    }
}
