import os
import shutil
import subprocess
from functools import cache

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from tests.support import services
from tests.support.browser import chromium
from tests.support.stand_in_worker import stand_in_worker

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")


def has_r():
    check = ["Rscript", "-e", 'for (name in c("lme4", "lmerTest", "nlme", "jsonlite")) find.package(name)']
    return shutil.which("Rscript") and subprocess.run(check, capture_output=True).returncode == 0


def has_landlock():
    import ctypes
    import ctypes.util
    import sys

    create_ruleset, ask_version = 444, 1
    return (
        sys.platform == "linux"
        and ctypes.util.find_library("seccomp")
        and ctypes.CDLL(None).syscall(create_ruleset, None, 0, ask_version) > 0
    )


NEEDS = {
    "chromium": chromium,
    "compose": lambda: shutil.which("docker-compose"),
    "postgres": services.postgres_programs,
    "r": has_r,
    "redis": lambda: shutil.which("redis-server"),
    "sandbox": has_landlock,
}
FIXTURE_NEEDS = {"browser": "chromium", "postgres": "postgres", "redis_url": "redis"}


@cache
def is_present(need):
    return bool(NEEDS[need]())


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    needs = [need for marker in item.iter_markers("needs") for need in marker.args]
    needs += [need for fixture, need in FIXTURE_NEEDS.items() if fixture in item.fixturenames]
    for need in needs:
        if not is_present(need):
            pytest.skip(f"{need} is not available on this machine")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NESTMARK_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]
    return {**browser_type_launch_args, "executable_path": chromium(), "args": quiet}


@pytest.fixture(scope="session")
def base_url():
    """Tests name their own servers. This replaces pytest-playwright's fixture, which pytest warns of."""


@pytest.fixture(scope="session")
def postgres():
    with services.Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture
def redis_url():
    with services.Redis() as server:
        yield server.url


@pytest.fixture
def api_as(db):
    from rest_framework.test import APIClient

    from accounts.tokens import issue_token

    @cache
    def client_of(user):
        return APIClient(headers={"Authorization": f"Bearer {issue_token(user, 'tests')}"})

    return client_of


@pytest.fixture
def run_tasks(db):
    """Stands in for a worker: runs here every task sent so far, and those that they send."""
    with stand_in_worker() as run:
        yield run


@pytest.fixture(scope="session")
def demo_site(tmp_path_factory):
    from tests.support.sites import Site

    with Site(tmp_path_factory.mktemp("demo")) as site:
        yield site
