/* The launcher: a long-lived process that limits, confines, starts and reaps one run at a time.
 * It is C because a child inherits its parent's peak memory figure, and Python's is large.
 * ../protocol.py describes the messages. */
#pragma once
#define _GNU_SOURCE
#include <stdbool.h>
#include <sys/types.h>

#define MAX_FDS 5

struct list {
    char **items; /* ends with NULL */
    int count;
};

struct request {
    struct list argv, env, readable, listable, writable;
    const char *folder;
    long long cpu_ms, wall_ms, memory_kb, stack_kb, output_bytes, file_bytes, tasks;
    long long landlock, seccomp, may_fork, may_pair, own_proc;
};

struct usage {
    long long cpu_us, waited_us, memory_kb, stack_kb, tasks, hidden_bytes;
};

/* landlock.c */
int landlock_abi(void);
int landlock_ruleset(const struct request *request);
int landlock_enter(int ruleset);

/* seccomp.c */
bool seccomp_available(void);
int seccomp_enter(const struct request *request, bool signals_scoped);

/* usage.c */
void measure_children(const struct request *request, pid_t first, bool with_waits, struct usage *);
long long folder_bytes(const char *path, long long limit);
