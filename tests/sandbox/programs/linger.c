/* Leaves a detached grandchild behind, then sleeps as long as its input says. Both take the name
   that the input gives, so that the test can find them. */
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

int main(void) {
    char name[16];
    unsigned seconds;
    int started[2];
    if (scanf("%15s %u", name, &seconds) != 2 || pipe(started) != 0) return 1;
    prctl(PR_SET_NAME, name);
    if (fork() == 0) {
        setsid();
        if (fork() == 0 && write(started[1], "!", 1) == 1) sleep(60);
        _exit(0);
    }
    if (read(started[0], name, 1) != 1) return 1;
    sleep(seconds);
    puts("ok");
    return 0;
}
