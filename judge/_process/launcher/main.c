/* Takes requests from the socket on standard input, and answers each when its run has ended. */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define JUDGE 0 /* the socket */
#define TICK_MS 8
#define MAX_OPEN_FILES 1024
#define HARD_WALL_FACTOR 8

static struct request request;
static int ruleset = -1, child_ended;
static int fds[MAX_FDS], fd_count;

/* Written by the child, which shares this memory until it has called exec. */
static const char *volatile failed_step;
static volatile int failed_errno;

static long long now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static void append(struct list *list, char *item) {
    if (!(list->items = realloc(list->items, (list->count + 2) * sizeof item))) exit(1);
    list->items[list->count++] = item;
    list->items[list->count] = NULL;
}

static void parse(char *text, size_t length) {
#define FIELD(name) {#name "=", offsetof(struct request, name)}
    static const struct field {
        const char *prefix;
        size_t offset;
    } lists[] = {FIELD(argv), FIELD(env), FIELD(readable), FIELD(listable), FIELD(writable), {0}},
      numbers[] = {FIELD(cpu_ms),   FIELD(wall_ms),      FIELD(memory_kb),  FIELD(stack_kb),
                   FIELD(tasks),    FIELD(output_bytes), FIELD(file_bytes), FIELD(landlock),
                   FIELD(seccomp),  FIELD(may_fork),     FIELD(may_pair),   FIELD(own_proc), {0}};
    char *base = (char *)&request;
    for (const struct field *f = lists; f->prefix; f++) free(((struct list *)(base + f->offset))->items);
    memset(&request, 0, sizeof request);
    for (char *entry = text; entry < text + length; entry += strlen(entry) + 1) {
        char *value = strchr(entry, '=') + 1;
        if (!strncmp(entry, "folder=", value - entry)) request.folder = value;
        for (const struct field *f = lists; f->prefix; f++)
            if (!strncmp(entry, f->prefix, value - entry)) append((struct list *)(base + f->offset), value);
        for (const struct field *f = numbers; f->prefix; f++)
            if (!strncmp(entry, f->prefix, value - entry)) *(long long *)(base + f->offset) = atoll(value);
    }
}

/* Waits for a request. One of length 0 repeats the last, whose ruleset is still built. */
static bool receive(void) {
    static char *text;
    uint32_t length;
    union {
        char bytes[CMSG_SPACE(sizeof fds)];
        struct cmsghdr header;
    } control;
    struct iovec part = {&length, sizeof length};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1, .msg_control = &control};
    do { /* a message with no descriptors is a request to stop that came too late */
        message.msg_controllen = sizeof control;
        if (recvmsg(JUDGE, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC) != sizeof length) return false;
    } while (message.msg_controllen == 0);
    fd_count = (control.header.cmsg_len - CMSG_LEN(0)) / sizeof(int);
    memcpy(fds, CMSG_DATA(&control.header), fd_count * sizeof(int));
    if (length == 0) return true;
    if (!(text = realloc(text, length)) || recv(JUDGE, text, length, MSG_WAITALL) != length) return false;
    parse(text, length);
    if (ruleset >= 0) close(ruleset);
    ruleset = request.landlock && !request.own_proc ? landlock_ruleset(&request) : -1;
    return true;
}

static int limit(int resource, rlim_t value, bool for_good) {
    struct rlimit limits;
    getrlimit(resource, &limits);
    limits.rlim_cur = value < limits.rlim_max ? value : limits.rlim_max;
    if (for_good) limits.rlim_max = limits.rlim_cur;
    return setrlimit(resource, &limits);
}

/* Root keeps only the right to read others' files, and only while Landlock says which. */
static int drop_capabilities(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[2];
    if (syscall(SYS_capget, &header, sets) < 0) return -1;
    unsigned kept = request.landlock ? sets[0].permitted & 1u << CAP_DAC_READ_SEARCH : 0;
    memset(sets, 0, sizeof sets);
    sets[0].permitted = sets[0].effective = kept;
    return (int)syscall(SYS_capset, &header, sets);
}

static void check(int result, const char *step) {
    if (result >= 0) return;
    failed_step = step;
    failed_errno = errno;
    _exit(127);
}

static void __attribute__((noreturn, noinline)) become_program(pid_t launcher) {
    sigset_t none;
    sigemptyset(&none);
    check(setpgid(0, 0), "setpgid");
    check(chdir(request.folder), "chdir");
    for (int i = 0; i < fd_count; i++) check(dup2(fds[i], i), "dup2");
    /* The stack limit stays soft: programs raise it themselves, and fail if they cannot. */
    check(limit(RLIMIT_STACK, request.stack_kb * 1024, false), "setrlimit");
    check(limit(RLIMIT_CPU, request.cpu_ms / 1000 + 2, true), "setrlimit");
    rlim_t largest = request.file_bytes > request.output_bytes ? request.file_bytes : request.output_bytes;
    check(limit(RLIMIT_FSIZE, largest + 1, true), "setrlimit");
    if (request.landlock || request.seccomp) check(drop_capabilities(), "capset");
    check(prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
    if (getppid() != launcher) _exit(127);
    if (request.landlock)
        check(landlock_enter(request.own_proc ? landlock_ruleset(&request) : ruleset), "landlock");
    if (request.seccomp) check(seccomp_enter(&request, request.landlock && landlock_abi() >= 6), "seccomp");
    sigprocmask(SIG_SETMASK, &none, NULL);
    check(execve(request.argv.items[0], request.argv.items, request.env.items), "exec");
    _exit(127);
}

static long long size_of(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

static const char *written_too_much(long long hidden_bytes) {
    if (size_of(fds[1]) > request.output_bytes || size_of(fds[2]) > request.file_bytes) return "output";
    if (hidden_bytes + folder_bytes(request.folder, request.file_bytes) > request.file_bytes) return "files";
    return NULL;
}

static const char *broken_limit(pid_t pid, long long wall_us, struct usage *peak) {
    struct usage usage = {0};
    long long deadline_us = request.wall_ms * 1000;
    measure_children(&request, pid, wall_us > deadline_us, &usage);
    if (usage.memory_kb > peak->memory_kb) peak->memory_kb = usage.memory_kb;
    if (usage.stack_kb > peak->stack_kb) peak->stack_kb = usage.stack_kb;
    if (usage.tasks > request.tasks) return "tasks";
    if (usage.memory_kb > request.memory_kb) return "memory";
    if (usage.cpu_us + peak->cpu_us > request.cpu_ms * 1000) return "cpu";
    /* Time spent waiting for a core is the machine's load, not the program's doing. */
    if (wall_us - usage.waited_us > deadline_us || wall_us > deadline_us * HARD_WALL_FACTOR) return "wall";
    return written_too_much(usage.hidden_bytes);
}

static pid_t reap(int options, int *status, struct usage *total) {
    struct rusage usage;
    pid_t pid = wait4(-1, status, options | __WALL, &usage);
    if (pid <= 0) return pid;
    total->cpu_us += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL +
                     usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    if (usage.ru_maxrss > total->memory_kb) total->memory_kb = usage.ru_maxrss;
    return pid;
}

/* Orphans come to the launcher, so this also finds any that left the process group. */
static void end_descendants(pid_t group, struct usage *total) {
    char path[64];
    int status, pid;
    while (reap(WNOHANG, &status, total) >= 0) {
        kill(-group, SIGKILL);
        snprintf(path, sizeof path, "/proc/self/task/%d/children", getpid());
        FILE *children = fopen(path, "re");
        while (children && fscanf(children, "%d", &pid) == 1) kill(pid, SIGKILL);
        if (children) fclose(children);
        usleep(100);
    }
}

/* Returns why the run was stopped, or NULL if it ended by itself. */
static const char *supervise(pid_t pid, long long start_us, int *status, struct usage *total) {
    const char *stop = NULL;
    long long next_tick_us = start_us + TICK_MS * 1000;
    for (;;) {
        struct pollfd events[] = {{child_ended, POLLIN, 0}, {JUDGE, POLLIN, 0}};
        struct signalfd_siginfo signal;
        int any_status;
        poll(events, stop ? 1 : 2, TICK_MS);
        if (events[0].revents && read(child_ended, &signal, sizeof signal) > 0)
            for (pid_t ended; (ended = reap(WNOHANG, &any_status, total)) > 0;)
                if (ended == pid) return *status = any_status, stop;
        if (!stop && events[1].revents) stop = "asked"; /* or the judge has died */
        if (!stop && now_us() >= next_tick_us) {
            stop = broken_limit(pid, now_us() - start_us, total);
            next_tick_us = now_us() + TICK_MS * 500;
        }
        if (stop) kill(-pid, SIGKILL), kill(pid, SIGKILL);
    }
}

static void run(void) {
    struct usage total = {0};
    static int status;
    pid_t launcher = getpid();
    long long start_us = now_us();
    failed_step = NULL;
    pid_t pid = vfork();
    if (pid == 0) become_program(launcher);
    if (pid < 0) failed_step = "fork", failed_errno = errno;

    const char *stop = pid < 0 ? NULL : supervise(pid, start_us, &status, &total);
    long long wall_us = now_us() - start_us;
    if (pid > 0) end_descendants(pid, &total);
    bool left_files = folder_bytes(request.folder, 0) > 0;
    if (!stop && (left_files || size_of(fds[1]) > request.output_bytes || status)) stop = written_too_much(0);
    for (int i = 0; i < fd_count; i++) close(fds[i]);

    char reply[200];
    int length = failed_step
        ? snprintf(reply, sizeof reply, "failed %s %d\n", failed_step, failed_errno)
        : snprintf(reply, sizeof reply, "%s %d %lld %lld %lld %lld %d\n", stop ? stop : "none", status,
                   total.cpu_us, wall_us, total.memory_kb, total.stack_kb, left_files);
    send(JUDGE, reply, length, MSG_NOSIGNAL);
}

int main(void) {
    sigset_t children;
    /* Ignored signals are inherited, from Python and from whatever started it. */
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_SETMASK, &children, NULL);
    child_ended = signalfd(-1, &children, SFD_CLOEXEC | SFD_NONBLOCK);
    /* Keep the low numbers taken, so that moving a run's descriptors there overwrites none. */
    for (int fd; (fd = fcntl(JUDGE, F_DUPFD_CLOEXEC, 0)) >= 0 && fd < MAX_FDS;) continue;
    if (child_ended < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) < 0 ||
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0 || limit(RLIMIT_CORE, 0, true) < 0 ||
        limit(RLIMIT_NOFILE, MAX_OPEN_FILES, true) < 0)
        return 1;
    umask(022);
    dprintf(JUDGE, "ready %d %d\n", landlock_abi(), seccomp_available());
    while (receive()) run();
    return 0;
}
