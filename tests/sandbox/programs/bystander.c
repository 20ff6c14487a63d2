/* A process for others to aim at. It lets anyone trace it, so only the sandbox can refuse. */
#include <sys/prctl.h>
#include <unistd.h>

int main(void) {
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    sleep(120);
    return 0;
}
