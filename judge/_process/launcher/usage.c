/* What a run is using now, read from /proc and from its scratch folder. */
#include "launcher.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Every entry costs the disk something, so a flood of empty files meets the quota too. */
#define ENTRY_BYTES 16384
#define MAX_DEPTH 64

static bool read_text(char *text, size_t size, const char *format, int pid, const char *task) {
    char path[320];
    snprintf(path, sizeof path, format, pid, task);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return false;
    ssize_t length = read(fd, text, size - 1);
    close(fd);
    text[length < 0 ? 0 : length] = '\0';
    return length > 0;
}

static long long field(const char *status, const char *name) {
    const char *found = strstr(status, name);
    return found ? atoll(found + strlen(name)) : 0;
}

static DIR *open_proc(int pid, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return opendir(path);
}

/* Files that were unlinked while open still fill the disk. */
static long long unlinked_bytes(int pid) {
    long long total = 0;
    struct stat status;
    DIR *fds = open_proc(pid, "fd");
    if (!fds) return 0;
    for (struct dirent *entry; (entry = readdir(fds));)
        if (atoi(entry->d_name) > 2 && fstatat(dirfd(fds), entry->d_name, &status, 0) == 0 &&
            S_ISREG(status.st_mode) && status.st_nlink == 0 &&
            !(status.st_mode & S_IXOTH)) /* the judge's own streams, reopened, have this mode */
            total += status.st_size;
    closedir(fds);
    return total;
}

static void measure(const struct request *, int pid, bool with_waits, struct usage *);

static void measure_listed(const struct request *request, char *pids, int except, bool with_waits,
                           struct usage *usage) {
    for (long pid; usage->tasks <= request->tasks && (pid = strtol(pids, &pids, 10)) > 0;)
        if (pid != except) measure(request, (int)pid, with_waits, usage);
}

static void measure(const struct request *request, int pid, bool with_waits, struct usage *usage) {
    char text[4096];
    clockid_t clock;
    struct timespec cpu;
    if (clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &cpu) == 0)
        usage->cpu_us += cpu.tv_sec * 1000000LL + cpu.tv_nsec / 1000;
    usage->hidden_bytes += unlinked_bytes(pid);

    DIR *tasks = open_proc(pid, "task");
    bool memory_seen = false;
    if (!tasks) return;
    for (struct dirent *task; usage->tasks <= request->tasks && (task = readdir(tasks));) {
        if (task->d_name[0] == '.') continue;
        usage->tasks++;
        /* Asked of each thread in turn: a first thread that has ended shows no memory. */
        if (!memory_seen && read_text(text, sizeof text, "/proc/%d/task/%s/status", pid, task->d_name) &&
            (memory_seen = strstr(text, "\nVmRSS:"))) {
            usage->memory_kb +=
                field(text, "\nVmRSS:") + field(text, "\nVmSwap:") + field(text, "\nVmPTE:");
            usage->stack_kb += field(text, "\nVmStk:");
        }
        long long waited_ns;
        if (with_waits && read_text(text, sizeof text, "/proc/%d/task/%s/schedstat", pid, task->d_name) &&
            sscanf(text, "%*s %lld", &waited_ns) == 1)
            usage->waited_us += waited_ns / 1000;
        if ((request->may_fork || !request->seccomp) &&
            read_text(text, sizeof text, "/proc/%d/task/%s/children", pid, task->d_name))
            measure_listed(request, text, 0, with_waits, usage);
    }
    closedir(tasks);
}

void measure_children(const struct request *request, pid_t first, bool with_waits,
                      struct usage *usage) {
    char orphans[4096], self[16];
    measure(request, first, with_waits, usage);
    snprintf(self, sizeof self, "%d", getpid());
    if (read_text(orphans, sizeof orphans, "/proc/%d/task/%s/children", getpid(), self))
        measure_listed(request, orphans, first, with_waits, usage);
}

static long long bytes_beneath(int parent, const char *name, int depth, long long limit) {
    int fd = depth > MAX_DEPTH ? -1 : openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (fd < 0) /* a folder that cannot be counted could hide anything */
        return fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) == 0 ? limit + 1 : 0;
    DIR *folder = fdopendir(fd);
    long long total = 0;
    for (struct dirent *entry; folder && total <= limit && (entry = readdir(folder));) {
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
        total += ENTRY_BYTES;
        if (fstatat(fd, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) < 0) continue;
        total += S_ISDIR(status.st_mode) ? bytes_beneath(fd, entry->d_name, depth + 1, limit - total)
                                         : status.st_size;
    }
    folder ? closedir(folder) : close(fd);
    return total;
}

long long folder_bytes(const char *path, long long limit) { return bytes_beneath(AT_FDCWD, path, 0, limit); }
