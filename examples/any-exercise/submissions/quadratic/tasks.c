#include <stdio.h>

static int earlier[200000], later[200000], waiting[100001];

int main(void) {
    int count, rules = 0;
    if (scanf("%d", &count) != 1) return 1;
    while (scanf("%d %d", &earlier[rules], &later[rules]) == 2) waiting[later[rules++]]++;
    for (int done = 0; done < count; done++) {
        int task = 1;
        while (waiting[task] != 0) task++;
        waiting[task] = -1;
        printf("%d\n", task);
        for (int i = 0; i < rules; i++)
            if (earlier[i] == task) waiting[later[i]]--;
    }
    return 0;
}
