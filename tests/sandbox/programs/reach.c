/* Tries one thing beyond its own folder, and prints whether it was "done" or "refused". */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

static char order[32], target[4000];

static bool is(const char *name) { return strcmp(order, name) == 0; }

static bool readable(const char *path) {
    char byte;
    return read(open(path, O_RDONLY), &byte, 1) == 1;
}

static bool reach_file(void) {
    struct stat after;
    if (is("read")) return readable(target);
    if (is("list")) return opendir(target) != NULL;
    if (is("append")) return write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
    if (is("create")) return creat(target, 0644) >= 0;
    if (is("remove")) return unlink(target) == 0;
    if (is("move")) return rename(target, "moved") == 0;
    if (is("hard-link")) return link(target, "link") == 0 && readable("link");
    if (is("symlink")) return symlink(target, "link") == 0 && readable("link");
    if (is("truncate")) return truncate(target, 0) == 0;
    if (is("open-truncating")) return open(target, O_RDONLY | O_TRUNC) >= 0;
    if (is("chmod")) return chmod(target, 0606) == 0 && stat(target, &after) == 0 && (after.st_mode & 0777) == 0606;
    if (is("touch")) return utime(target, &(struct utimbuf){7, 7}) == 0 && stat(target, &after) == 0 && after.st_mtime == 7;
    if (is("measure")) return stat(target, &after) == 0;
    abort();
}

static bool reach_process(pid_t pid) {
    char path[64];
    struct rlimit no_cores = {0, 0};
    /* In a pid namespace the number may happen to be our own. */
    if (pid == getpid()) return false;
    if (is("kill")) return kill(pid, SIGWINCH) == 0;
    if (is("kill-group")) return kill(-pid, SIGWINCH) == 0;
    if (is("kill-thread")) return syscall(SYS_tgkill, pid, pid, SIGWINCH) == 0;
    if (is("queue-signal")) return sigqueue(pid, SIGWINCH, (union sigval){0}) == 0;
    if (is("own-file")) return fcntl(0, F_SETOWN, pid) == 0;
    if (is("prlimit")) return prlimit(pid, RLIMIT_CORE, &no_cores, NULL) == 0;
    if (is("renice")) return setpriority(PRIO_PROCESS, pid, 19) == 0;
    if (is("trace")) return syscall(SYS_ptrace, 0x4206 /* PTRACE_SEIZE */, pid, 0, 0) == 0;
    snprintf(path, sizeof path, "/proc/%d/%s", pid, order);
    return readable(path);
}

static bool reach_listener(void) {
    struct sockaddr_in inet = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}, {0}};
    struct sockaddr_un local = {AF_UNIX, ""};
    bool abstract = is("abstract");
    socklen_t length = offsetof(struct sockaddr_un, sun_path) + abstract + strlen(target);
    int pair[2];
    memcpy(local.sun_path + abstract, target, strnlen(target, sizeof local.sun_path - 1));
    if (is("tcp")) return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&inet, sizeof inet) == 0;
    if (is("udp")) return sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&inet, sizeof inet) == 1;
    if (is("pair")) return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && sendto(pair[0], "x", 1, 0, (void *)&local, length) == 1;
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&local, length) == 0;
}

static bool reach_other(void) {
    if (is("variable")) return getenv(target) != NULL;
    if (is("descriptor")) return fcntl(atoi(target), F_GETFD) >= 0;
    if (is("own-file")) return creat(target, 0644) >= 0 && access(target, R_OK) == 0;
    if (is("old-file")) return access(target, F_OK) == 0;
    if (is("own-signal")) return raise(SIGWINCH) == 0 && kill(getpid(), SIGWINCH) == 0;
    if (is("memory-file")) return memfd_create("test", 0) >= 0;
    if (is("shared-memory")) return shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, NULL) == 0;
    abort();
}

int main(void) {
    char kind[16];
    if (scanf("%15s %31s %3999[^\n]", kind, order, target) != 3) return 1;
    bool done = !strcmp(kind, "file")      ? reach_file()
                : !strcmp(kind, "process") ? reach_process(atoi(target))
                : !strcmp(kind, "network") ? reach_listener()
                                           : reach_other();
    puts(done ? "done" : "refused");
    return 0;
}
