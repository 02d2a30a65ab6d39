/* Linked into a C or C++ program that holds many edits. It runs the program once for each order, in
 * a fork, with the edits that the choice file names. See ../warm.py and ../../_source/instrument/.
 * Valid as both languages. It makes raw calls, since the program may have a global named `read`. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ORDERS = 3, REPORTS = 4, OUT_OF_STEPS = 97, SLOTS = @SLOTS@ };

int banrye_chosen[SLOTS + 1];
int banrye_enter(int slot) __asm__("banrye_enter");
static long steps, most_steps, is_traced;
/* What a traced run leaves for the server to report. */
static struct trace {
    long steps;
    char is_seen[SLOTS + 1];
} *trace;

static void say(int descriptor, const char *format, long number) {
    char line[48];
    syscall(SYS_write, descriptor, line, snprintf(line, sizeof line, format, number));
}

/* Counts a step, and gives the variant that is chosen at a slot, or 0 for the original. */
int banrye_enter(int slot) {
    if (++steps > most_steps) syscall(SYS_exit_group, OUT_OF_STEPS);
    if (is_traced) trace->steps = steps, trace->is_seen[slot] = 1;
    return banrye_chosen[slot];
}

/* The choice is: most steps, most milliseconds, whether to trace, and then each slot and variant. */
static void take_choice(int file) {
    char choice[2048], *at = choice, *after;
    struct itimerval timer = {{0, 0}, {0, 0}};
    long length = syscall(SYS_pread64, file, choice, sizeof choice - 1, 0), number;
    choice[length > 0 ? length : 0] = 0;
    most_steps = strtol(at, &at, 10);
    number = strtol(at, &at, 10);
    timer.it_value.tv_sec = number / 1000;
    timer.it_value.tv_usec = number % 1000 * 1000;
    is_traced = strtol(at, &at, 10);
    while (number = strtol(at, &after, 10), after != at) banrye_chosen[number] = strtol(after, &at, 10);
    /* A loop inside a macro counts no steps. */
    syscall(SYS_setitimer, ITIMER_PROF, &timer, NULL);
}

static void report_trace(void) {
    static char text[16 * (SLOTS + 3)];
    int slot, length = sprintf(text, "\036steps %ld\n", trace->steps);
    for (slot = 0; slot < SLOTS; slot++)
        if (trace->is_seen[slot]) length += sprintf(text + length, "\036slot %d\n", slot), trace->is_seen[slot] = 0;
    syscall(SYS_write, 2, text, length);
    trace->steps = 0;
}

__attribute__((constructor(101))) static void serve(void) {
    int file = (int)syscall(SYS_openat, AT_FDCWD, @CHOICE@, O_RDONLY), status;
    char order;
    trace = (struct trace *)mmap(NULL, sizeof *trace, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    say(REPORTS, "ready\n", 0);
    while (syscall(SYS_read, ORDERS, &order, 1) == 1) {
        pid_t child = fork();
        if (!child) {
            take_choice(file);
            return;
        }
        if (child < 0 || waitpid(child, &status, 0) < 0) break;
        if (trace->steps) report_trace();
        say(REPORTS, "%ld 0 1\n", WIFEXITED(status) ? WEXITSTATUS(status) : 1);
    }
    syscall(SYS_exit_group, 0);
}
