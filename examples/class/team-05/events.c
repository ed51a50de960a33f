#include <stdio.h>
#include <stdlib.h>

struct event {
    int priority, arrival, is_key;
    long long x, y;
};

static int compare(const void *left, const void *right) {
    const struct event *a = left, *b = right;
    return a->priority != b->priority ? a->priority - b->priority : a->arrival - b->arrival;
}

int main(void) {
    int levels, count = 0, room = 0;
    char type[16];
    struct event next, *events = NULL;
    printf("Number of levels: ");
    if (scanf("%d", &levels) != 1) return 1;
    while (scanf("%15s %d %*s %lld", type, &next.priority, &next.x) == 3) {
        next.is_key = type[0] == 'k' || type[0] == 't';
        if (!next.is_key && scanf("%lld", &next.y) != 1) return 1;
        if (count == room) events = realloc(events, (room = 2 * room + 16) * sizeof next);
        next.arrival = count;
        events[count++] = next;
    }
    if (count > 0) qsort(events, count, sizeof next, compare);
    for (int i = 0; i < count; i++) {
        if (events[i].is_key) printf("[%c]\n", (int)events[i].x);
        else printf("(%lld,%lld)\n", events[i].x, events[i].y);
    }
    free(events);
    return 0;
}
