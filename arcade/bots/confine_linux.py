"""Confines a process on Linux. Landlock guards what files hold, and seccomp refuses the calls that it leaves open."""

import ctypes
import errno
import fcntl
import os
import socket
from contextlib import suppress
from pathlib import Path

import landlockpy
import pyseccomp
from landlockpy import AccessFS
from pyseccomp import MASKED_EQ, NE, Arg

_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_READ_FOLDER = _READ_FILE | AccessFS.READ_DIR
_CHANGE_FOLDER = (
    _READ_FOLDER | AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.REFER | AccessFS.REMOVE_DIR
    | AccessFS.REMOVE_FILE | AccessFS.MAKE_DIR | AccessFS.MAKE_REG | AccessFS.MAKE_SYM | AccessFS.MAKE_FIFO
)  # fmt: skip

# A number stands for a call that is too new for libseccomp to name.
_REFUSED_CALLS = (
    # Sockets of every kind.
    "socket", "connect", "bind", "io_uring_setup",
    # Leaving the process group, which is ended as one.
    "setsid", "setpgid",
    # Changing a file's mode, owner, times or attributes, and on an old kernel its length.
    "chmod", "fchmod", "fchmodat", 452, "chown", "fchown", "lchown", "fchownat", "utime", "utimes", "futimesat",
    "utimensat", "setxattr", "lsetxattr", "fsetxattr", 463, "removexattr", "lremovexattr", "fremovexattr", 466, 469,
    "truncate", "openat2",
    # Slowing other processes, and reaching the keys, queues and memory that they share.
    "setpriority", "ioprio_set", "sched_setscheduler", "sched_setattr", "sched_setparam", "keyctl", "add_key",
    "request_key", "shmget", "shmat", "shmctl", "msgget", "msgsnd", "msgrcv", "msgctl", "semget", "semop",
    "semtimedop", "semctl", "mq_open", "mq_unlink",
)  # fmt: skip
_LANDLOCK_WITH_SIGNALS = 6  # the version in Linux 6.12
_F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP, _AN_INT = 15, 0x8901, 0x8902, 0xFFFFFFFF
_NEW_USERS_AND_MOUNTS, _CAPABILITIES_VERSION = 0x10020000, 0x20080522
_LIBC = ctypes.CDLL(None, use_errno=True)


def confine(folder: str, readable: list[str]) -> None:
    """Leaves this process, and all that it starts, able to change nothing but what is in the folder."""
    writable = [folder, *_own_shared_memory()]
    _give_up_privileges()
    with landlockpy.Ruleset(scoped=landlockpy.Scope.SIGNAL) as rules:
        for path in (*readable, "/proc/self"):
            rules.allow_path(path, _READ_FOLDER if os.path.isdir(path) else _READ_FILE)
        for path in writable:
            rules.allow_path(path, _CHANGE_FOLDER)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        rules.restrict()
    _refuse_calls()


def _own_shared_memory() -> list[str]:
    """Returns an empty /dev/shm, where `multiprocessing` keeps its locks. The real one holds other programs' files.

    There is none on a system that forbids user namespaces.
    """
    user, group = os.getuid(), os.getgid()
    with suppress(OSError):
        if _LIBC.unshare(_NEW_USERS_AND_MOUNTS) == 0:
            Path("/proc/self/setgroups").write_text("deny")
            Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
            Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
            if _LIBC.mount(b"tmpfs", b"/dev/shm", b"tmpfs", 0, b"size=64m") == 0:
                return ["/dev/shm"]
    return []


def _give_up_privileges() -> None:
    """Leaves root with none of its special powers."""
    header, no_capabilities = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
    if _LIBC.capset(header, no_capabilities) != 0:
        raise OSError(ctypes.get_errno(), "privileges cannot be given up")


def _refuse_calls() -> None:
    calls, refuse = pyseccomp.SyscallFilter(pyseccomp.ALLOW), pyseccomp.ERRNO(errno.EPERM)
    for call in _REFUSED_CALLS:
        calls.add_rule(refuse, call)
    for call in ("prlimit64", "sched_setaffinity"):
        calls.add_rule(refuse, call, Arg(0, NE, 0))  # 0 means the caller itself
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):  # a pair of these could send to any Unix socket
        calls.add_rule(refuse, "socketpair", Arg(1, MASKED_EQ, 0xF, kind))
    for mode in (os.O_RDONLY, os.O_ACCMODE):  # before Linux 6.2, Landlock lets a file be emptied as it is opened
        calls.add_rule(refuse, "open", Arg(1, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC))
        calls.add_rule(refuse, "openat", Arg(2, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC))
    if landlockpy.abi_version() < _LANDLOCK_WITH_SIGNALS:
        _refuse_signals(calls)
    calls.load()


def _refuse_signals(calls: pyseccomp.SyscallFilter) -> None:
    """Makes every process but the bot's first seem not to exist."""
    refuse = pyseccomp.ERRNO(errno.ESRCH)
    for call in ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"):
        calls.add_rule(refuse, call, Arg(0, NE, os.getpid()))
    calls.add_rule(refuse, "pidfd_send_signal")
    for call, request in (
        ("fcntl", fcntl.F_SETOWN), ("fcntl", _F_SETOWN_EX), ("ioctl", _FIOSETOWN), ("ioctl", _SIOCSPGRP),
    ):  # fmt: skip
        calls.add_rule(refuse, call, Arg(1, MASKED_EQ, _AN_INT, request))
