/* The launcher: a long-lived process that limits, confines, starts and reaps one run at a time.
 * It is C because a child inherits its parent's peak memory figure, and Python's is large.
 * ../protocol.py describes the messages. */
#pragma once
#define _GNU_SOURCE
#include <stdbool.h>
#include <stdint.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/types.h>

#define JUDGE 0 /* the socket */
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
    int ruleset, fds[MAX_FDS], fd_count;
};

struct failure {
    const char *step; /* NULL if there was none */
    int error;
};

struct usage {
    long long cpu_us, waited_us, memory_kb, stack_kb, tasks, awake_tasks, hidden_bytes;
};

/* request.c */
bool receive_request(struct request *request);

/* start.c */
int limit(int resource, rlim_t value, bool for_good);
void remember_cores(void);
pid_t start_program(struct request *request, struct failure *if_it_fails);

/* landlock.c */
int landlock_abi(void);
int landlock_ruleset(const struct request *request);
int landlock_enter(int ruleset);

/* seccomp.c */
extern uintptr_t seccomp_key;
bool seccomp_available(void);
int seccomp_enter(const struct request *request);
int seccomp_limit_signals(void);

/* usage.c */
char *own_children(char *text, size_t size);
void measure_children(const struct request *, pid_t first, bool with_waits, struct usage *);
long long folder_bytes(const char *path, long long limit);
