import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="nestmark-tests-")
_owner = os.getpid()
atexit.register(lambda: os.getpid() == _owner and shutil.rmtree(_folder, ignore_errors=True))

# The developer's own site is never touched. NESTMARK_TEST_DATABASE_URL runs the suite on PostgreSQL.
for _name in ("URL", "REDIS_URL", "EMAIL_URL", "OIDC_URL"):
    os.environ.pop(f"NESTMARK_{_name}", None)
os.environ["NESTMARK_DATABASE_URL"] = os.environ.get("NESTMARK_TEST_DATABASE_URL", "")
os.environ["NESTMARK_DATA_DIR"] = _folder
os.environ["NESTMARK_SECRET_KEY"] = "a key for tests alone, which keeps their variants the same in every run"
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # Playwright keeps an event loop running in the test's thread.

from nestmark.settings import *  # noqa: E402, F403
from nestmark.settings import DATABASES  # noqa: E402

if not os.environ["NESTMARK_DATABASE_URL"]:
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Each test client would otherwise index every static file.
