"""Confining a process without privileges: Landlock for files, and seccomp for all else."""

import ctypes
import errno
import fcntl
import os
import socket
import sys
import termios
from collections.abc import Collection, Iterator
from pathlib import Path

# Before this version, which came with Linux 6.2, a file that may be read can be emptied.
_LEAST_LANDLOCK = 3
# Libraries open these wherever they exist, and Landlock does not hide that a file exists.
_HARMLESS_FILES = (
    *("/dev/zero", "/dev/random", "/dev/urandom", "/etc/localtime", "/etc/mime.types"),
    *("/proc/self", "/proc/cpuinfo", "/proc/meminfo"),
)

# Whatever is not listed fails: sockets of every family, io_uring, ptrace, System V IPC, keys.
_ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile
    open openat creat close close_range dup dup2 dup3 pipe pipe2 flock fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 fadvise64
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat umask
    rename renameat renameat2 link linkat symlink symlinkat readlink readlinkat
    brk mmap munmap mremap mprotect madvise msync mincore mbind membarrier
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
    clone clone3 fork vfork execve exit exit_group wait4 waitid setsid prctl arch_prctl
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    pause alarm getitimer setitimer nanosleep clock_nanosleep clock_gettime clock_getres
    gettimeofday time times getrusage getrlimit getpriority getrandom uname sysinfo
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups getresuid getresgid
"""
# Landlock cannot keep these to the work folder, and copying a file fails unless they succeed.
_IGNORED = "chmod fchmod fchmodat utime utimes utimensat listxattr llistxattr flistxattr"
_SOCKET_TYPE_MASK = 0xF


def check_support(*, needs_landlock: bool) -> None:
    """Exits, naming the cause, if the children of this process could not confine themselves."""
    try:
        import pyseccomp

        pyseccomp.SyscallFilter(pyseccomp.ALLOW).load()
    except RuntimeError:
        sys.exit("libseccomp is not installed")
    except OSError:
        sys.exit("this system does not allow seccomp")
    if needs_landlock:
        import landlock

        try:
            ctypes.set_errno(0)
            version = landlock.landlock_abi_version()
        except (OSError, ValueError):
            sys.exit("this system has no Landlock, or has turned it off")
        if version < _LEAST_LANDLOCK:
            sys.exit("this system's Landlock is older than that of Linux 6.2")


def restrict_files(shown: list[str], hidden: list[str], writable: Collection[str]) -> None:
    """From now on, only `writable` can be changed. Only that and `shown`, less whatever of
    `hidden` lies in it, can be read. The paths have no links in them."""
    from landlock import FSAccess, Ruleset

    # The library takes any earlier error for its own.
    ctypes.set_errno(0)
    ruleset = Ruleset()
    reading = FSAccess.READ_FILE | FSAccess.EXECUTE
    for path in (*shown, *filter(os.path.exists, _HARMLESS_FILES)):
        for part, is_whole in _parts(Path(path), hidden):
            if is_whole:
                listing = FSAccess.READ_DIR if part.is_dir() else FSAccess(0)
                ruleset.allow(part, rules=reading | listing)
            elif str(part) in map(os.path.realpath, sys.path):
                # Python lists a folder to import from it.
                ruleset.allow(part, rules=FSAccess.READ_DIR)
    ruleset.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    ruleset.allow(*writable)
    ruleset.apply()


def _parts(path: Path, hidden: list[str]) -> Iterator[tuple[Path, bool]]:
    """Landlock can only allow, so a folder that holds a secret is taken apart."""
    if str(path) in hidden:
        return
    inside = [secret for secret in hidden if secret.startswith(f"{path}/")]
    yield path, not inside
    for child in path.iterdir() if inside else ():
        if not child.is_symlink():
            yield from _parts(child, inside)


def restrict_calls(*, has_own_user: bool) -> None:
    """From now on, there is no network, and no way to act on an unrelated process."""
    import pyseccomp
    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg

    # On this error, the C library falls back from a new call to an older one.
    rules = pyseccomp.SyscallFilter(ERRNO(errno.ENOSYS))

    def allow_with(name: str, position: int, *values: int) -> None:
        for value in values:
            rules.add_rule(ALLOW, name, Arg(position, EQ, value))

    for name in _ALLOWED.split():
        rules.add_rule(ALLOW, name)
    for name in _IGNORED.split():
        rules.add_rule(ERRNO(0), name)
    rules.add_rule(ERRNO(errno.EPERM), "socket")
    # A pair of datagram sockets could send to any address.
    is_stream = Arg(1, MASKED_EQ, _SOCKET_TYPE_MASK, socket.SOCK_STREAM)
    rules.add_rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), is_stream)
    allow_with("prlimit64", 0, 0)
    # Others of their commands have the kernel signal a process, or change a file's flags.
    allow_with("fcntl", 1, fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD)
    allow_with("fcntl", 1, fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_GETLK, fcntl.F_SETLK)
    allow_with("ioctl", 1, termios.FIONBIO, termios.FIONREAD, termios.FIOCLEX, termios.FIONCLEX)
    if has_own_user:
        rules.add_rule(ALLOW, "kill")
        rules.add_rule(ALLOW, "tgkill")
    else:
        allow_with("kill", 0, 0, os.getpid())
        allow_with("tgkill", 0, os.getpid())
    rules.load()
