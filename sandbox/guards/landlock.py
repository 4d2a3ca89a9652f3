"""Landlock: which files a job may read, and the one folder that it may write. See the kernel's landlock(7)."""

import os
import stat
import struct
from collections.abc import Iterable
from pathlib import Path

from sandbox.guards.kernel import syscall

# These three have the same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1

_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5
_MAKE_DIR, _MAKE_FILE, _REFER, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_READ = _READ_FILE | _READ_DIR
_OWN = _READ | _WRITE_FILE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _REFER | _TRUNCATE
_OF_FILES = _READ_FILE | _WRITE_FILE | _TRUNCATE
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}


def version() -> int:
    """The kernel's Landlock ABI, or 0 if it has none."""
    try:
        return syscall(_CREATE_RULESET, 0, 0, 1)
    except OSError:
        return 0


def build_rules(readable: Iterable[Path], folder: Path) -> int:
    """Return the descriptor of a rule set. It is built once, and each job only enters it."""
    abi = version()
    if not abi:
        raise OSError("the kernel has no Landlock (it needs Linux 5.13 or later, with landlock among its LSMs)")
    handled = (1 << _RIGHTS_BY_VERSION.get(abi, 16)) - 1
    tcp, signals_and_sockets = 3 * (abi >= 4), 3 * (abi >= 6)
    rules = syscall(_CREATE_RULESET, struct.pack("QQQ", handled, tcp, signals_and_sockets), 24, 0)
    for path in readable:
        _allow(rules, path, _READ)
    _allow(rules, Path(os.devnull), _OF_FILES & handled)
    _allow(rules, folder, _OWN & handled)
    return rules


def enter(rules: int) -> None:
    syscall(_RESTRICT_SELF, rules, 0)


def _allow(rules: int, path: Path, rights: int) -> None:
    descriptor = os.open(path, os.O_PATH)
    try:
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= _OF_FILES
        syscall(_ADD_RULE, rules, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    finally:
        os.close(descriptor)
