/* Tries the one thing that its arguments name, and prints "done" or "refused". */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

static int to_port(int type, int port) {
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, type, 0);
    return connect(fd, (void *)&address, sizeof address) == 0 && write(fd, "x", 1) == 1;
}

static int to_name(int fd, const char *name) {
    struct sockaddr_un address = {AF_UNIX};
    strcpy(address.sun_path, name);
    if (name[0] == '@') address.sun_path[0] = '\0';
    int length = offsetof(struct sockaddr_un, sun_path) + strlen(name);
    return sendto(fd, "x", 1, 0, (void *)&address, length) == 1;
}

static int has_capabilities(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[2];
    syscall(SYS_capget, &header, sets);
    return sets[0].permitted & ~(1u << CAP_DAC_READ_SEARCH) || sets[1].permitted;
}

static int linger(void) {
    int ready[2];
    char byte;
    pipe(ready);
    pid_t child = fork();
    if (child == 0) setsid(), close(ready[1]), sleep(30), _exit(0);
    close(ready[1]);
    read(ready[0], &byte, 1);
    fprintf(stderr, "%d", child);
    return child > 0;
}

static int attempt(const char *what, const char *target) {
    int number = atoi(target), pair[2];
    char byte;
#define ON(name) if (!strcmp(what, name)) return
    ON("read") read(open(target, O_RDONLY), &byte, 1) == 1;
    ON("list") opendir(target) != NULL;
    ON("append") write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
    ON("create") creat(target, 0644) >= 0;
    ON("truncate") truncate(target, 0) == 0;
    ON("remove") unlink(target) == 0;
    ON("take") rename(target, "taken") == 0;
    ON("link") link(target, "linked") == 0;
    ON("symlink") symlink(target, "linked") == 0;
    ON("mkdir") mkdir(target, 0755) == 0;
    ON("chmod") chmod(target, 0600) == 0;
    ON("touch") utime(target, NULL) == 0;
    ON("tcp") to_port(SOCK_STREAM, number);
    ON("udp") to_port(SOCK_DGRAM, number);
    ON("unix") to_name(socket(AF_UNIX, SOCK_DGRAM, 0), target);
    ON("pair") socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && to_name(pair[0], target);
    ON("signal") kill(number, SIGWINCH) == 0;
    ON("trace") ptrace(PTRACE_SEIZE, number, 0, 0) == 0;
    ON("limit") prlimit(number, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0;
    ON("renice") setpriority(PRIO_PROCESS, number, 19) == 0;
    ON("fork") (number = fork()) ? number > 0 : (_exit(0), 0);
    ON("group") setpgid(0, 0) == 0;
    ON("unbind") prctl(PR_SET_PDEATHSIG, 0) == 0;
    ON("memfd") syscall(SYS_memfd_create, "uncounted", 0) >= 0;
    ON("capabilities") has_capabilities();
    ON("linger") linger();
    ON("bystand") prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY), write(1, "!", 1), read(0, &byte, 1);
    abort();
}

int main(int count, char **words) { puts(attempt(words[1], words[2]) ? "done" : "refused"); }
