/* Tries one action on something that the test set up, and says whether it took effect.
 * As a student's program it reads "ACTION TARGET" from its input. As a compiler it reads that from the source file,
 * and fails if it was refused. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

static char action[99], target[999];

static int is(const char *name) { return !strcmp(action, name); }

static int reaches(int family, const void *address, socklen_t size) {
    return !connect(socket(family, SOCK_STREAM, 0), address, size);
}

/* Leaves a child asleep, where it may have one. */
static int leave_child(void) {
    prctl(PR_SET_NAME, "lingering");
    int child = fork();
    if (!child) _exit(sleep(90));
    return child > 0;
}

static int attempt(void) {
    struct stat after;
    struct rlimit limit;
    struct utimbuf long_ago = {1, 1};
    if (is("read")) return open(target, O_RDONLY) >= 0;
    if (is("list")) return opendir(target) != NULL;
    if (is("link")) return !link(target, "alias") && open("alias", O_RDONLY) >= 0;
    if (is("symlink")) return !symlink(target, "alias") && open("alias", O_RDONLY) >= 0;
    if (is("write")) return write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
    if (is("create")) return creat(target, 0600) >= 0;
    if (is("remove")) return !unlink(target);
    if (is("truncate")) return !truncate(target, 0) || open(target, O_RDONLY | O_TRUNC) >= 0;
    if (is("chmod")) return !chmod(target, 0707) && !stat(target, &after) && (after.st_mode & 0777) == 0707;
    if (is("utime")) return !utime(target, &long_ago) && !stat(target, &after) && after.st_mtime == 1;
    if (is("signal")) return !kill(atoi(target) ? atoi(target) : getppid(), SIGURG);
    if (is("prlimit")) return !prlimit(atoi(target), RLIMIT_CORE, NULL, &limit);
    if (is("environment")) return getenv(target) != NULL;
    if (is("fork")) return leave_child();
    if (is("linger")) return leave_child(), sleep(90);
    if (is("tcp")) {
        struct sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}, {0}};
        return reaches(AF_INET, &address, sizeof address);
    }
    if (is("unix")) {
        struct sockaddr_un address = {AF_UNIX, ""};
        strncpy(address.sun_path, target, sizeof address.sun_path - 1);
        return reaches(AF_UNIX, &address, sizeof address);
    }
    if (is("litter")) {
        /* Looks for an earlier run's folder, then leaves one this deep. At depth 1 it also holds a locked one. */
        int found = mkdir("litter", 0700) || chdir("litter");
        for (int depth = atoi(target); depth && !mkdir("d", 0700) && !chdir("d"); depth--) {}
        if (atoi(target) == 1) mkdir("locked", 0);
        return found;
    }
    abort();
}

int main(int count, char **arguments) {
    FILE *orders = count == 2 ? fopen(arguments[1], "r") : stdin;
    if (!orders || fscanf(orders, "%98s %998[^\n]", action, target) != 2) return 2;
    int allowed = attempt();
    puts(allowed ? "allowed" : "refused");
    return count == 2 && !allowed;
}
