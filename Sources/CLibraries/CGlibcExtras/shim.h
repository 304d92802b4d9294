// Parts of glibc that Swift's Glibc module leaves out.

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <malloc.h>
#include <poll.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <spawn.h>
#include <sys/timex.h>
#include <unistd.h>

/// Makes a child close every descriptor from `from` up. In glibc since 2.34, but declared only under _GNU_SOURCE.
int posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t *actions, int from);

/// Makes every later attempt of this thread, and of those that it starts, to open a socket fail. Returns zero on success.
static inline int forbid_sockets(void) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

/// Returns a Landlock ruleset that forbids every use of files, or -1 if the kernel has no Landlock.
static inline int new_file_rules(void) {
    struct landlock_ruleset_attr all = {.handled_access_fs = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1};
    return (int)syscall(SYS_landlock_create_ruleset, &all, sizeof all, 0);
}

/// Allows a file, or everything in a folder, to be read. Returns zero on success.
static inline int allow_path(int rules, const char *path, _Bool may_write) {
    struct landlock_path_beneath_attr rule = {.parent_fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
    struct stat status;
    if (rule.parent_fd < 0) return -1;
    _Bool is_folder = fstat(rule.parent_fd, &status) == 0 && S_ISDIR(status.st_mode);
    rule.allowed_access = LANDLOCK_ACCESS_FS_READ_FILE | (is_folder ? LANDLOCK_ACCESS_FS_READ_DIR : 0)
        | (may_write ? LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG : LANDLOCK_ACCESS_FS_EXECUTE);
    int result = (int)syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
    return result;
}

/// Binds this thread, and what it starts, to the rules for good. Returns zero on success.
static inline int enforce_file_rules(int rules) {
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || syscall(SYS_landlock_restrict_self, rules, 0);
}

/// Limits another process's CPU time and the size of its files, and turns off its core dumps.
static inline void limit_process(pid_t id, long seconds, long file_bytes) {
    struct rlimit time = {seconds, seconds}, size = {file_bytes, file_bytes}, none = {0, 0};
    syscall(SYS_prlimit64, id, RLIMIT_CPU, &time, NULL);
    syscall(SYS_prlimit64, id, RLIMIT_FSIZE, &size, NULL);
    syscall(SYS_prlimit64, id, RLIMIT_CORE, &none, NULL);
}

/// Waits until a child has exited, or for some milliseconds. Before Linux 5.3 it always waits that long.
static inline void wait_for_exit(pid_t id, int milliseconds) {
    struct pollfd child = {.fd = (int)syscall(SYS_pidfd_open, id, 0), .events = POLLIN};
    poll(&child, 1, milliseconds);
    if (child.fd >= 0) close(child.fd);
}
