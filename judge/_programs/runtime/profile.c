/* Linked into a C or C++ program to sample its stack. See ../profiles.py, which reads the report.
 * Valid as both languages. It makes raw calls, since the program may have a global named `write`. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

enum { MOST_FRAMES = 32, PERIOD_US = 2000 };

static int report;
static char *stack_top, spare_stack[1 << 16];
struct walk {
    int count;
    unsigned long address[MOST_FRAMES], place[MOST_FRAMES];
};

/* A static program registers its frames, and the unwinder then sorts them with malloc, which a
 * handler must not call. Left unregistered, they are found through the linker's sorted table. */
void skip_registering(void) __asm__("__wrap___register_frame_info");
void skip_deregistering(void) __asm__("__wrap___deregister_frame_info");
void skip_registering(void) {}
void skip_deregistering(void) {}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *given) {
    struct walk *walk = (struct walk *)given;
    int is_interrupted;
    unsigned long address = _Unwind_GetIPInfo(context, &is_interrupted);
    /* Frames up to the interrupted one are the handler's own. A caller's address is past its call. */
    if (!walk->count && !is_interrupted) return _URC_NO_REASON;
    walk->address[walk->count] = address - !is_interrupted;
    walk->place[walk->count] = _Unwind_GetCFA(context);
    return ++walk->count < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Writes: whether the program is dying, its peak memory, about how deep it is, and its frames. */
static void sample(int number) {
    char line[64 + 17 * MOST_FRAMES];
    struct walk walk;
    struct rusage usage;
    unsigned long depth;
    int length, index;
    walk.count = 0;
    _Unwind_Backtrace(add_frame, &walk);
    getrusage(RUSAGE_SELF, &usage);
    depth = walk.count;
    if (walk.count == MOST_FRAMES) {
        unsigned long frame_bytes = (walk.place[MOST_FRAMES - 1] - walk.place[MOST_FRAMES - 17]) / 16;
        if (frame_bytes) depth = ((unsigned long)stack_top - walk.place[0]) / frame_bytes;
    }
    length = sprintf(line, "%d %ld %lu", number != SIGPROF, usage.ru_maxrss, depth);
    for (index = 0; index < walk.count; index++) length += sprintf(line + length, " %lx", walk.address[index]);
    line[length++] = '\n';
    syscall(SYS_write, report, line, length);
    if (number != SIGPROF) syscall(SYS_exit_group, 1);
}

__attribute__((constructor(101))) static void start_sampling(void) {
    struct itimerval timer = {{0, PERIOD_US}, {0, PERIOD_US}};
    struct sigaction action;
    stack_t spare;
    report = (int)syscall(SYS_openat, AT_FDCWD, "banrye-report", O_WRONLY | O_CREAT, 0644);
    stack_top = (char *)__builtin_frame_address(0);
    memset(&spare, 0, sizeof spare);
    spare.ss_sp = spare_stack, spare.ss_size = sizeof spare_stack;
    sigaltstack(&spare, NULL);
    memset(&action, 0, sizeof action);
    action.sa_handler = sample, action.sa_flags = SA_RESTART | SA_ONSTACK;
    sigaddset(&action.sa_mask, SIGPROF);
    sigaction(SIGPROF, &action, NULL);
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
    setitimer(ITIMER_PROF, &timer, NULL);
}
