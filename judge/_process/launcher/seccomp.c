/* Refuses a run some system calls. This is a deny-list, since allow-lists break whenever
 * libc changes. Calls newer than the list answer ENOSYS, as they would on an older kernel. */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__) && !defined(__AARCH64EB__)
#define ARCH AUDIT_ARCH_AARCH64
#endif

/* The thread that starts runs is under the filter too. It passes this random number as the unused
 * third argument of the few refused calls that it needs, and exec leaves a program no copy. */
uintptr_t seccomp_key;

#ifndef ARCH
bool seccomp_available(void) { return false; }
int seccomp_enter(const struct request *request) {
    errno = ENOSYS;
    return -1;
}
int seccomp_limit_signals(void) {
    errno = ENOSYS;
    return -1;
}
#else

/* From here on come io_uring, pidfds, clone3, the new mount calls and whatever is added next. */
#define FIRST_NEW_CALL 424
#define FIRST_LANDLOCK_CALL 444
#define COUNT(array) (int)(sizeof(array) / sizeof *(array))
#define REFUSE(error) (SECCOMP_RET_ERRNO | (error))
#define ALLOW SECCOMP_RET_ALLOW

static const unsigned short refused[] = {
    /* Networks and other processes. */
    SYS_socket, SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_perf_event_open,
    SYS_migrate_pages, SYS_move_pages, SYS_setpriority, SYS_ioprio_set, SYS_inotify_add_watch,
    SYS_fanotify_init,
    /* Leaving the process group, by which a run is ended. */
    SYS_setsid, SYS_setpgid, SYS_unshare, SYS_setns,
    /* Changes to files that Landlock does not govern. */
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_truncate, SYS_setxattr,
    SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
    SYS_open_by_handle_at,
    /* Memory and state that no limit counts, or that outlive the run. */
    SYS_memfd_create, SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv,
    SYS_msgctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink,
    SYS_add_key, SYS_request_key, SYS_keyctl, SYS_bpf, SYS_userfaultfd, SYS_syslog,
#ifdef SYS_chmod
    SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat,
#endif
};

struct filter {
    struct sock_filter code[256];
    unsigned short length;
};

/* Appends one instruction. A jump skips `if_true` or `if_false` instructions. */
static void emit(struct filter *f, unsigned short op, unsigned value, int if_true, int if_false) {
    f->code[f->length++] = (struct sock_filter){op, if_true, if_false, value};
}

/* Loads the word at `offset` in the description of the call. */
static void load(struct filter *f, unsigned offset) {
    emit(f, BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
}

/* Ends the filter's work with an action. */
static void answer(struct filter *f, unsigned action) { emit(f, BPF_RET | BPF_K, action, 0, 0); }

/* Answers `call` with an action, whatever its arguments. */
static void on_call(struct filter *f, int call, unsigned action) {
    emit(f, BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1);
    answer(f, action);
}

/* Answers `call` by whether an argument passes `test` against any of `values`. */
static void on_argument(struct filter *f, int call, int argument, unsigned short test,
                        const unsigned *values, int count, unsigned if_any, unsigned otherwise) {
    emit(f, BPF_JMP | BPF_JEQ | BPF_K, call, 0, count + 3);
    load(f, offsetof(struct seccomp_data, args) + 8 * argument);
    for (int i = 0; i < count; i++) emit(f, BPF_JMP | test | BPF_K, values[i], count - i, 0);
    answer(f, otherwise);
    answer(f, if_any);
}

#define BY_VALUE(f, call, argument, if_any, otherwise, ...)                                        \
    on_argument(f, call, argument, BPF_JEQ, (unsigned[]){__VA_ARGS__},                             \
                COUNT(((unsigned[]){__VA_ARGS__})), if_any, otherwise)
#define BY_FLAGS(f, call, if_any, otherwise, flags)                                                \
    on_argument(f, call, 0, BPF_JSET, (unsigned[]){flags}, 1, if_any, otherwise)

/* Allows threads, and allows new processes only if the request does. */
static void limit_processes(struct filter *f, const struct request *request) {
    if (request->may_fork) {
        BY_FLAGS(f, SYS_clone, REFUSE(EPERM), ALLOW, CLONE_NEWUSER | CLONE_PARENT);
        return;
    }
    BY_FLAGS(f, SYS_clone, ALLOW, REFUSE(EPERM), CLONE_THREAD);
#ifdef SYS_fork
    on_call(f, SYS_fork, REFUSE(EPERM));
    on_call(f, SYS_vfork, REFUSE(EPERM));
#endif
}

/* Makes chmod succeed and do nothing. Build scripts stop if it fails, and the judge makes all the
 * files of a build executable itself. */
static void ignore_modes(struct filter *f) {
    on_call(f, SYS_fchmod, REFUSE(0));
    on_call(f, SYS_fchmodat, REFUSE(0));
#ifdef SYS_chmod
    on_call(f, SYS_chmod, REFUSE(0));
#endif
}

/* Allows `call` if its third argument is the secret key, which only the launcher knows. */
static void allow_with_key(struct filter *f, int call) {
    unsigned argument = offsetof(struct seccomp_data, args[2]);
    emit(f, BPF_JMP | BPF_JEQ | BPF_K, call, 0, 6);
    load(f, argument);
    emit(f, BPF_JMP | BPF_JEQ | BPF_K, (unsigned)seccomp_key, 0, 3);
    load(f, argument + 4);
    emit(f, BPF_JMP | BPF_JEQ | BPF_K, (unsigned)((uint64_t)seccomp_key >> 32), 0, 1);
    answer(f, ALLOW);
    load(f, offsetof(struct seccomp_data, nr));
}

/* Allows every call that is not answered yet, and puts the filter on this thread. */
static int install(struct filter *f) {
    answer(f, ALLOW);
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){f->length, f->code});
}

/* Says whether the kernel has filters: only then is a NULL one a bad address. */
bool seccomp_available(void) {
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL) < 0 && errno == EFAULT;
}

/* Lets a run signal only itself, where Landlock cannot see to that. The filter names the run's own
 * id, so each run needs a new one. */
int seccomp_limit_signals(void) {
    static const int signalling[] = {SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo,
                                     SYS_rt_tgsigqueueinfo};
    struct filter filter = {.length = 0}, *f = &filter;
    unsigned self = (unsigned)syscall(SYS_getpid);
    load(f, offsetof(struct seccomp_data, nr));
    for (int i = 0; i < COUNT(signalling); i++)
        BY_VALUE(f, signalling[i], 0, ALLOW, REFUSE(EPERM), 0, self);
    return install(f);
}

/* Puts the request's filter on this thread, from which each run inherits it. */
int seccomp_enter(const struct request *request) {
    static const int tuning[] = {SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler,
                                 SYS_sched_setparam, SYS_sched_setattr};
    struct filter filter = {.length = 0}, *f = &filter;
    if (syscall(SYS_getrandom, &seccomp_key, sizeof seccomp_key, 0) < 0) return -1;
    load(f, offsetof(struct seccomp_data, arch));
    emit(f, BPF_JMP | BPF_JEQ | BPF_K, ARCH, 1, 0);
    answer(f, SECCOMP_RET_KILL_PROCESS);
    load(f, offsetof(struct seccomp_data, nr));
    allow_with_key(f, SYS_clone);
    allow_with_key(f, SYS_setpgid);
    allow_with_key(f, SYS_prctl);
    for (int i = 0; i < 3; i++) on_call(f, FIRST_LANDLOCK_CALL + i, ALLOW);
    emit(f, BPF_JMP | BPF_JGE | BPF_K, FIRST_NEW_CALL, 0, 1);
    answer(f, REFUSE(ENOSYS));

    if (request->may_fork && request->may_pair) ignore_modes(f);
    for (int i = 0, last = COUNT(refused) - 1; i <= last; i++)
        emit(f, BPF_JMP | BPF_JEQ | BPF_K, refused[i], last - i, i == last);
    answer(f, REFUSE(EPERM));

    limit_processes(f, request);
    for (int i = 0; i < COUNT(tuning); i++) BY_VALUE(f, tuning[i], 0, ALLOW, REFUSE(EPERM), 0);
    on_call(f, SYS_fallocate, REFUSE(EOPNOTSUPP)); /* it can pass the limit on a file's size */
    /* A connected pair reaches nobody, except that a datagram socket can still send anywhere. */
    BY_VALUE(f, SYS_socketpair, 1, request->may_pair ? ALLOW : REFUSE(EPERM), REFUSE(EPERM),
             SOCK_STREAM, SOCK_STREAM | SOCK_CLOEXEC, SOCK_SEQPACKET | SOCK_CLOEXEC);
    BY_VALUE(f, SYS_prctl, 0, REFUSE(EPERM), ALLOW, PR_SET_PDEATHSIG, PR_SET_DUMPABLE);
    BY_VALUE(f, SYS_fcntl, 1, REFUSE(EPERM), ALLOW, F_SETOWN, F_SETOWN_EX, F_SETLEASE);
    BY_VALUE(f, SYS_ioctl, 1, ALLOW, REFUSE(ENOTTY), FIONREAD, FIONBIO, FIOCLEX, FIONCLEX);
    return install(f);
}
#endif
