// Uses the resource that its input names. Each "endless" loop has a bound far past the limits.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

const long MB = 1 << 20;
static volatile char untouched[1000 * MB];
static char block[MB];
static volatile int zero;

static double cpu_ms() {
    timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static void *spin(void *ms) {
    while (cpu_ms() < (long)ms)
        for (volatile int i = 0; i < 10000; i = i + 1) {}
    return nullptr;
}

static void *nap(void *) { return sleep(20), nullptr; }

static void *touch(void *mb) {
    volatile char *bytes = (char *)malloc((long)mb * MB);
    for (long i = 0; i < (long)mb * MB; i += 4096) bytes[i] = 1;
    return nullptr;
}

static void *touch_and_nap(void *mb) { return touch(mb), nap(nullptr); }

static long __attribute__((noinline)) descend(long depth) {
    volatile char frame[64] = {};
    return depth ? descend(depth - 1) + frame[1] : 0;
}

static void __attribute__((noinline)) local_array() {
    volatile char array[16 * MB];
    array[zero] = 1;
}

static void in_threads(long count, void *(*job)(void *), long argument, bool join) {
    static pthread_t threads[1000];
    for (long i = 0; i < count; i++)
        if (pthread_create(&threads[i], nullptr, job, (void *)argument)) exit(9);
    for (long i = 0; join && i < count; i++) pthread_join(threads[i], nullptr);
}

static void write_files(long count, long bytes, bool hidden) {
    for (char name[32]; count--;) {
        snprintf(name, sizeof name, "%ld", count);
        int fd = open(name, O_WRONLY | O_CREAT, 0777);
        if (hidden) unlink(name);
        if (write(fd, block, bytes) != bytes) exit(9);
        if (!hidden) close(fd);
    }
    if (hidden) nap(nullptr);
}

int main() {
    char what[32];
    long n = 0;
    if (scanf("%31s %ld", what, &n) < 1) return 9;
#define ON(name) if (!strcmp(what, name))
    ON("spin") spin((void *)n), fprintf(stderr, "%f", cpu_ms());
    ON("spin-threads") in_threads(3, spin, n, true), fprintf(stderr, "%f", cpu_ms());
    ON("spin-deaf") signal(SIGXCPU, SIG_IGN), signal(SIGTERM, SIG_IGN), spin((void *)n);
    ON("sleep") nap(nullptr);
    ON("await") signal(SIGUSR1, [](int) {}), nap(nullptr);
    ON("touch") touch((void *)n);
    ON("touch-headless") in_threads(1, touch_and_nap, n, false), pthread_exit(nullptr);
    ON("untouched") untouched[n] = 1;
    ON("new") untouched[0] = *(volatile char *)new char[n * MB * MB];
    ON("descend") descend(n);
    ON("local-array") local_array();
    ON("threads") in_threads(n, nap, 0, false), usleep(200000);
    ON("print") while (n--) fwrite(block, 1, MB, stdout);
    ON("complain") while (n--) fwrite(block, 1, MB, stderr);
    ON("files") write_files(n, MB, false);
    ON("empty-files") write_files(n, 0, false);
    ON("hidden-files") write_files(n, MB, true);
    ON("nest") while (n-- && !mkdir("deep", 0700) && !chdir("deep")) mkdir("shut", 0);
    ON("null") *(volatile int *)(long)zero = 1;
    ON("raise") raise(n);
    ON("say") return printf("%ld\n", n), 0;
    ON("binary") return fputs("\xff\xfe\x1b[2J\x1b]0;title\a\r\b\xc2\x9b\n", stdout), 0;
    ON("binary-errors") return fputs("\xff\x1b[2J\x1b]0;title\a\n", stderr), 1;
    puts("1");
    ON("exit") return n;
}
