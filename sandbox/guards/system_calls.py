"""The system calls that a job may make. Any other fails with EPERM.

Left out on purpose: fork, exec, sockets, pipes, signals to any process, ptrace, prctl, and whatever changes or
watches a file without Landlock's say (chmod, chown, utime, extended attributes, locks, truncate, statfs, inotify).
"""

import ctypes
import errno
import fcntl
import mmap
import os
import struct

from sandbox.guards import looking
from sandbox.guards.kernel import SET_SECCOMP, prctl
from sandbox.guards.libseccomp import ALLOW, TRAP, Bits, Filter, failing_with

CLONE_THREAD = 0x10000
OPENING = {"open": 1, "openat": 2}  # which argument holds the flags
_INT = 0xFFFFFFFF

_FREE = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 ftruncate getdents64
    fstat getcwd chdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat
    brk munmap mremap mprotect madvise futex set_robust_list rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer getitimer pause
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep poll ppoll select pselect6
    getpid gettid getuid geteuid getgid getegid getrusage getrlimit getrandom uname sysinfo exit exit_group
"""


def compile_filter() -> bytes:
    calls = Filter(failing_with(errno.EPERM))
    for call in _FREE.split():
        calls.add(ALLOW, call)
    for call in looking.CALLS:
        calls.add(TRAP, call)
    for call, flags in OPENING.items():
        # Before Landlock ABI 3, opening a readable file with O_RDONLY | O_TRUNC would empty it.
        calls.add(ALLOW, call, Bits(flags, os.O_ACCMODE | os.O_TRUNC | os.O_PATH, os.O_RDONLY))
        calls.add(ALLOW, call, Bits(flags, os.O_ACCMODE | os.O_PATH, os.O_WRONLY))
        calls.add(ALLOW, call, Bits(flags, os.O_ACCMODE | os.O_PATH, os.O_RDWR))
    # Shared anonymous memory outlives a partial munmap, and so would escape the limit on address space.
    calls.add(ALLOW, "mmap", Bits(3, mmap.MAP_SHARED, 0))
    calls.add(ALLOW, "mmap", Bits(3, mmap.MAP_ANONYMOUS, 0))
    # F_SETOWN is missing because it would aim SIGIO at another process.
    for command in (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL):
        calls.add(ALLOW, "fcntl", Bits(1, _INT, command))
    calls.add(ALLOW, "prlimit64", Bits(0, _INT, 0))
    calls.add(ALLOW, "clone", Bits(0, CLONE_THREAD, CLONE_THREAD))
    # These keep their flags in memory, where a filter cannot look. The C library then uses the older call.
    calls.add(failing_with(errno.ENOSYS), "clone3")
    calls.add(failing_with(errno.ENOSYS), "openat2")
    # For these too it has older calls, which are among those answered inside the job.
    calls.add(failing_with(errno.ENOSYS), "statx")
    calls.add(failing_with(errno.ENOSYS), "faccessat2")
    calls.add(failing_with(errno.ENOTTY), "ioctl")
    # These succeed and do nothing: time spent waiting for the disk would count against no limit.
    calls.add(failing_with(0), "fsync")
    calls.add(failing_with(0), "fdatasync")
    return calls.compiled()


def enter(program: bytes) -> None:
    instructions = ctypes.create_string_buffer(program)
    header = ctypes.create_string_buffer(struct.pack("HP", len(program) // 8, ctypes.addressof(instructions)))
    prctl(SET_SECCOMP, 2, ctypes.addressof(header))
