"""Stores this release's sample of each data format, from simulated work: `python -m tests.support.make_samples`.

Run it once for each release that changes a format or adds a migration. Earlier releases' samples stay as they are.
"""

import os
import tomllib
from pathlib import Path

import django

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "nestmark" / "samples"
# Between them, these have every kind of part, data, fits, tables and plots.
EVERY_FEATURE = [
    "code-cluster-trial",
    "icc-from-output",
    "blup-unequal-groups",
    "centring-variance",
    "intercept-column",
]


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from nestmark.backups.saving import back_up
    from question_bank.store.editing import copy_item
    from question_bank.store.transfer import export_archive, import_files
    from tests.support.bank import make_version
    from tests.support.bank_samples import EVERY_WIDGET
    from tests.support.lived_in_site import lived_in_site
    from tests.support.stand_in_worker import stand_in_worker

    call_command("migrate", verbosity=0)
    with stand_in_worker() as run_tasks:
        site = lived_in_site(run_tasks)
    teacher = site.room.instructor.user
    import_files(teacher, site.bank, {"items/every-widget.yaml": EVERY_WIDGET.encode()})
    for slug in EVERY_FEATURE:
        copy_item(teacher, make_version(slug).item, site.bank)

    folder = SAMPLES / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    if folder.exists():
        raise SystemExit(f"{folder} exists. Raise the version; or, if that one was never released, delete the folder.")
    folder.mkdir(parents=True)
    back_up(folder / "backup.zip")
    (folder / "bank.zip").write_bytes(export_archive(site.bank)[0])
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
