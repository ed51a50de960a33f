#include <iostream>
#include <string>
#include <tuple>
#include "..\tads\heap.h"
using namespace std;

int main() {
    Heap<tuple<int, int, string>> heap;
    string levels, type, timestamp;
    int priority, arrivals = 0;
    long long x, y;
    cin >> levels;
    while (cin >> type >> priority >> timestamp >> x) {
        string text = string("[") + char(x) + "]";
        if (type != "keyboard" && type != "teclado" && cin >> y) text = "(" + to_string(x) + "," + to_string(y) + ")";
        heap.push(make_tuple(priority, arrivals++, text));
    }
    while (!heap.empty()) cout << get<2>(heap.pop()) << "\n";
}
