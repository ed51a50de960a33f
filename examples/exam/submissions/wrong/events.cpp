#include <cstdio>
#include "queue.h"

struct Event {
    char type[16];
    int x, y;
};

int main() {
    int levels, priority;
    if (scanf("%d", &levels) != 1) return 1;
    PriorityQueue<Event> queue(levels);
    Event event = {};
    while (scanf("%15s %d %*s %d", event.type, &priority, &event.x) == 3) {
        if (event.type[0] == 'm' && scanf("%d", &event.y) != 1) return 1;
        queue.enqueue(event, priority);
    }
    while (!queue.empty()) {
        event = queue.dequeue();
        if (event.type[0] == 'm') printf("(%d,%d)\n", event.x, event.y);
        else printf("[%c]\n", event.x);
    }
}
