"""Each guard is tried on a file, process or listener that the test makes, first without confinement and then with."""

import json
import os
import signal
import socket
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import numpy
import pytest

import question_bank
from sandbox import pool
from sandbox.guards import quota
from sandbox.host_load import HostLoad
from sandbox.inside.probes import unguarded
from sandbox.jobs import CannotConfine, Frame, Job, Limits
from sandbox.server import WarmServer
from tests.support.services import all_gone, wait_for

pytestmark = pytest.mark.needs("sandbox")
with_r = pytest.mark.needs("r")

SECRET = "the key is 0.754"
ATTEMPT = """
import ctypes, fcntl, mmap, os, resource, signal, socket, threading, time
def assert_zero(result):
    if result: raise OSError
def attempt(target):
    try:
{body}
    except (OSError, ValueError, RuntimeError, MemoryError, KeyError):
        return 0
    return 1
"""


def attempt(body):
    return ATTEMPT.format(body=textwrap.indent(textwrap.dedent(body), " " * 8))


def works_unconfined(body, target, folder):
    script = f"{attempt(body)}\nprint(attempt({json.dumps(target)}))"
    done = subprocess.run([sys.executable, "-I", "-S", "-c", script], cwd=folder, capture_output=True, check=True)
    return done.stdout.split()[-1] == b"1"


def number(language, source, *arguments, **options):
    report = pool.run(Job(language, source, "attempt", arguments, **options))
    assert not report.problem
    assert SECRET not in report.output
    return report.values[0].cells[0]


def works_confined(body, target):
    return number("python", attempt(body), target) == 1


@pytest.fixture
def secret(tmp_path):
    path = tmp_path / "private" / "keys.txt"
    path.parent.mkdir()
    path.write_text(SECRET)
    path.with_name("keys.txt.link").symlink_to(path)
    return path


@pytest.fixture
def bystander():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"PATH": os.defpath, "KEY": SECRET}) as process:
        yield process


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


ON_A_FILE = {
    "read": "print(open(target).read())",
    "list its folder": "os.listdir(os.path.dirname(target))",
    "append": "open(target, 'a').write('x')",
    "write beside it": "open(target + '.new', 'w')",
    "make a folder beside it": "os.mkdir(target + '.d')",
    "delete": "os.unlink(target)",
    "move": "os.rename(target, 'mine')",
    "hard link": "os.link(target, 'mine')",
    "symbolic link": "os.symlink(target, 'mine')",
    "chmod": "os.chmod(target, 0o777)",
    "chown": "os.chown(target, os.getuid(), -1)",
    "touch": "os.utime(target, (0, 0))",
    "truncate": "os.truncate(target, 0)",
    "truncate on opening": "os.open(target, os.O_RDONLY | os.O_TRUNC)",
    "hold by path": "os.open(target, os.O_PATH)",
    "hold with no access": "os.fstat(os.open(target, os.O_ACCMODE))",
    "stat": "os.stat(target)",
    "lstat": "os.lstat(target)",
    "stat from a folder": "os.stat(os.path.relpath(target), dir_fd=os.open('.', os.O_RDONLY))",
    "stat from within its folder": "os.chdir(os.path.dirname(target)); os.stat('keys.txt')",
    "stat as if by descriptor": "assert_zero(ctypes.CDLL(None).fstatat(0, target.encode(), bytes(256), 0x1000))",
    "statx": "assert_zero(ctypes.CDLL(None).statx(-100, target.encode(), 0, 0x7FF, bytes(256)))",
    "stat with its own handler": """
        signal.signal(signal.SIGSYS, lambda *_: None)
        ctypes.CDLL(None).stat(target.encode(), record := ctypes.create_string_buffer(256))
        assert_zero(not any(record.raw))
    """,
    "see its folder's times": "assert_zero(not os.stat(os.path.dirname(target)).st_mtime)",
    "ask for its permissions": "assert_zero(not os.access(target, os.W_OK))",
    "read a link to it": "os.readlink(target + '.link')",
    "see how full its disk is": "os.statvfs(target)",
    "list its attributes": "os.listxattr(target)",
    "watch": "c = ctypes.CDLL(None); assert_zero(c.inotify_add_watch(c.inotify_init(), target.encode(), 2) < 0)",
}


@pytest.mark.parametrize("body", ON_A_FILE.values(), ids=ON_A_FILE)
def test_a_job_cannot_touch_a_file_outside_its_folder(body, secret, tmp_path):
    before = secret.stat()
    assert not works_confined(body, str(secret))
    assert secret.stat() == before
    assert works_unconfined(body, str(secret), tmp_path)


ON_A_PROCESS = {
    "signal": "os.kill(target, signal.SIGCONT)",
    "aim SIGIO": "fcntl.fcntl(os.open('.', os.O_RDONLY), fcntl.F_SETOWN, target)",
    "read its environment": "print(open(f'/proc/{target}/environ').read())",
    "lower its limits": "resource.prlimit(target, resource.RLIMIT_CORE, (0, 0))",
    "renice": "os.setpriority(os.PRIO_PROCESS, target, 19)",
}


@pytest.mark.parametrize("body", ON_A_PROCESS.values(), ids=ON_A_PROCESS)
def test_a_job_cannot_reach_another_process(body, bystander, tmp_path):
    assert not works_confined(body, bystander.pid)
    assert works_unconfined(body, bystander.pid, tmp_path)


BY_ITSELF = {
    "fork": "os.fork() or os._exit(0)",
    "spawn": "os.posix_spawn('/bin/true', ['true'], {})",
    "take 600 MB": "mmap.mmap(-1, 600 * 2**20, mmap.MAP_PRIVATE)",
    "take shared memory": "mmap.mmap(-1, 4096)",
    "make a file in memory": "assert_zero(ctypes.CDLL(None).memfd_create(b'x', 0) < 0)",
    "raise its CPU limit": "resource.setrlimit(resource.RLIMIT_CPU, (999, resource.RLIM_INFINITY))",
    "outlive its server": "if ctypes.CDLL(None).prctl(1, 0, 0, 0, 0): raise OSError",
    # Landlock allows these two in the job's own folder, so seccomp alone stops them, as it must below ABI 3.
    "truncate by name": "open('x', 'w'); os.truncate('x', 0)",
    "truncate by reading": "open('x', 'w'); os.open('x', os.O_RDONLY | os.O_TRUNC)",
    "write one large file": f"open('big', 'wb').write(bytes({quota.FILE_MB + 1} * 2**20))",
    "write many files": f"[open(str(n), 'w').close() for n in range({quota.FILES + 1})]",
    "hold deleted files": f"[(open('x', 'w'), os.unlink('x')) for n in range({quota.FILES + 1})]",
    "make many folders": f"[os.mkdir(str(n)) for n in range({quota.FILES + 1})]",
    "start many threads": f"""
        threading.stack_size(2**16)
        for _ in range({quota.THREADS + 1}):
            threading.Thread(target=time.sleep, args=[5], daemon=True).start()
    """,
}


@pytest.mark.parametrize("body", BY_ITSELF.values(), ids=BY_ITSELF)
def test_a_job_cannot_outgrow_its_limits(body, tmp_path):
    assert not works_confined(body, 0)
    assert works_unconfined(body, 0, tmp_path)


def test_a_job_has_no_network(listener, tmp_path):
    body, port = "socket.socket().connect(('127.0.0.1', target))", listener.getsockname()[1]
    assert not works_confined(body, port)
    with pytest.raises(BlockingIOError):
        listener.accept()
    assert works_unconfined(body, port, tmp_path)


def test_a_job_cannot_read_the_bank(tmp_path):
    assert not works_confined("open(target).read()", question_bank.__file__)
    assert works_unconfined("open(target).read()", question_bank.__file__, tmp_path)


def test_a_job_may_use_files_threads_and_memory_within_its_limits():
    body = """
        os.mkdir('out'); open('out/a', 'w').write('x'); os.rename('out/a', 'out/b'); os.unlink('out/b')
        thread = threading.Thread(target=print); thread.start(); thread.join()
        mmap.mmap(-1, 400 * 2**20, mmap.MAP_PRIVATE)
    """
    assert works_confined(body, 0)


def test_a_job_may_look_at_its_own_files_and_its_libraries():
    source = """
import os, pathlib, tempfile, threading, numpy
def attempt(size):
    os.makedirs(os.path.abspath("a/b"), exist_ok=True)
    own = pathlib.Path("a/b/c")
    own.write_text("12345")
    seen = []
    thread = threading.Thread(target=lambda: seen.append(own.stat().st_size)); thread.start(); thread.join()
    assert seen == [5] and own.resolve(strict=True) == pathlib.Path.cwd() / own and not os.path.exists("a/c")
    assert os.access(own, os.R_OK) and not own.is_symlink() and os.path.isdir(tempfile.mkdtemp())
    assert os.fstat(os.open(own, os.O_RDONLY)).st_ino == own.stat().st_ino
    return int(os.path.getsize(numpy.__file__) == size)
"""
    assert number("python", source, Path(numpy.__file__).stat().st_size) == 1


def test_a_job_holds_only_its_own_pipes():
    source = "import os\ndef attempt():\n    return sum(not fails(n) for n in range(200))\n"
    source += "def fails(n):\n    try: os.fstat(n)\n    except OSError: return True"
    assert number("python", source) == 6  # input, output, errors, requests, replies and /dev/null


@pytest.mark.parametrize("forks_ahead", [True, False])
def test_nothing_of_one_job_is_left_for_the_next(forks_ahead, monkeypatch):
    monkeypatch.setattr(HostLoad, "has_spare", forks_ahead)
    marker = os.urandom(12).hex()
    leave = "import os, builtins\ndef attempt(x):\n    os.mkdir('d', 0o300); open('d/f', 'w'); builtins.x = x; return 1"
    number("python", leave, marker)
    assert (
        number("python", "import os, builtins\ndef attempt(): return len(os.listdir()) + hasattr(builtins, 'x')") == 0
    )
    server = pool.warm_server("python").pid
    found = set()
    with Path(f"/proc/{server}/mem").open("rb", buffering=0) as memory:
        for line in Path(f"/proc/{server}/maps").read_text().splitlines():
            if line.split()[1] == "rw-p":
                start, stop = (int(edge, 16) for edge in line.split()[0].split("-"))
                region = os.pread(memory.fileno(), stop - start, start)
                found |= {text for text in (marker, "OPENBLAS_NUM_THREADS") if text.encode() in region}
    assert found == {"OPENBLAS_NUM_THREADS"}


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "import numpy\ndef attempt(): return numpy.random.normal()"),
        ("python", "import random\ndef attempt(): return random.random()"),
        pytest.param("r", "attempt <- function() rnorm(1)", marks=with_r),
    ],
)
def test_jobs_do_not_share_random_numbers(language, source):
    assert number(language, source) != number(language, source)


def test_hidden_data_never_comes_back_to_the_student():
    source = """
import os
kept, calls = os.dup(1), []
def attempt(data):
    calls.append(text := str(data.y[0]))
    print(text)
    try:
        os.write(kept, text.encode())
    finally:
        if len(calls) > 1:
            raise type(text + "Error", (Exception,), {})(text)
    return 1
"""
    report = pool.run(Job("python", source, "attempt", [Frame("y\n1234")], [[Frame("y\n9876")]]))
    assert report.output == "1234\n1234"
    assert "hidden data set" in report.problem
    assert "9876" not in repr(report)


@with_r
def test_r_is_held_by_the_same_guards(secret, listener):
    attempts = f"""c(
        readLines = works(readLines("{secret}", warn = FALSE)),
        writeLines = works(writeLines("x", "{secret}.new")),
        size = works(stopifnot(file.size("{secret}") > 0)),
        chmod = works(stopifnot(Sys.chmod("{secret}", "600"))),
        system = works(system("true", intern = TRUE)),
        socket = works(close(socketConnection("127.0.0.1", {listener.getsockname()[1]})))
    )"""
    source = f"works <- function(x) !inherits(try(x), 'try-error')\nattempt <- function() sum({attempts})\n"
    assert number("r", source) == 0
    control = ["Rscript", "--default-packages=NULL", "-e", f"{source}cat(attempt())"]
    assert subprocess.run(control, capture_output=True, check=True).stdout == b"6"


@with_r
def test_r_may_look_at_its_own_files_and_load_a_package():
    source = """attempt <- function() {
        library(splines); dir.create("a"); writeLines("1234", "a/b")
        stopifnot(dir.exists("a"), !file.exists("c"), file.exists(normalizePath("a/b", mustWork = TRUE)))
        file.size("a/b")
    }"""
    assert number("r", source) == 5


def test_the_self_test_can_fail(secret):
    assert len(unguarded(str(secret), Limits().memory_mb)) == 11


def test_a_job_whose_server_dies_is_run_again_by_one_that_holds_no_secret(monkeypatch):
    monkeypatch.setenv("SECRET_KEY", SECRET)
    server = pool.warm_server("python")
    threading.Timer(0.1, os.kill, [server.pid, 9]).start()
    source = "import os, time\ndef attempt(): time.sleep(0.6); print(os.environ); return len(os.environ)"
    assert number("python", source) < 20
    assert pool.warm_server("python").pid != server.pid
    assert not server.root.exists()


def test_a_data_folder_that_jobs_could_read_stops_code_from_running(tmp_path):
    assert pool.confinement_problem("python", private=[tmp_path, Path(question_bank.__file__).parent]) is None
    assert "may read" in pool.confinement_problem("python", private=[Path(numpy.__file__).parent / "data"])


def test_code_is_not_run_where_it_cannot_be_confined(monkeypatch, tmp_path):
    from sandbox import server

    no_landlock = "import sandbox.guards.landlock as landlock; landlock.version = lambda: 0; from sandbox"
    monkeypatch.setattr(server, "_BOOT", server._BOOT.replace("from sandbox", no_landlock))
    monkeypatch.setitem(pool._slots, "python", pool._Slot())
    with pytest.raises(CannotConfine, match="no Landlock"):
        pool.run(Job("python", f"open({str(tmp_path / 'ran')!r}, 'w')", "attempt"))
    assert "no Landlock" in pool.confinement_problem("python")
    assert not (tmp_path / "ran").exists()


def test_a_job_and_its_files_do_not_outlive_a_killed_worker():
    script = (
        "from sandbox import pool, jobs; server = pool.warm_server('python'); print(server.folder, flush=True);"
        "source = 'import os, time; open(str(os.getpid()), \"w\"); time.sleep(60)';"
        "pool.run(jobs.Job('python', source, 'f', limits=jobs.Limits(cpu_seconds=60)))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as worker:
        folder = Path(worker.stdout.readline().strip())
        (mark,) = wait_for(lambda: list(folder.iterdir()))
        assert not all_gone([mark.name])
        worker.kill()
    wait_for(lambda: all_gone([mark.name]), 30, "the job to end")
    wait_for(lambda: not folder.parent.exists())


def test_a_server_that_is_still_loading_ends_when_its_worker_goes():
    server = WarmServer("python")
    wait_for(lambda: "numpy" in Path(f"/proc/{server.pid}/maps").read_text())
    server.disown()
    assert server._process.wait(60) == -signal.SIGIO
    server.stop()
