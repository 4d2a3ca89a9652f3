"""The `nestmark` command."""

import argparse
import io
import os
import sys

from nestmark.data_folder import HOME, data_folder, make_data_folder
from nestmark.supervisor import die_with_supervisor

# Settings are read before a command parses its options, so the options that change them are taken here.
SETTING_OPTIONS = {"--data-dir": "NESTMARK_DATA_DIR", "--url": "NESTMARK_URL"}
MAKES_A_SITE = {"demo", "migrate", "prepare", "restore", "serve"}
# These use no database, and start in half the time without the site's apps.
AUTHORS_COMMANDS = {"check_answers", "check_bank", "fit", "grade_code"}


def main() -> None:
    die_with_supervisor()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ["DJANGO_SETTINGS_MODULE"] = "nestmark.settings"
    # Fits are small, and one process a core is faster than threads that compete for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for option, variable in SETTING_OPTIONS.items():
        parser.add_argument(option, dest=variable)
    chosen, arguments = parser.parse_known_args()
    command = arguments[0] if arguments else ""
    if command == "demo":
        # Sample data never goes into a real site, whatever the environment points at.
        for variable in [name for name in os.environ if name.startswith("NESTMARK_")]:
            del os.environ[variable]
        os.environ["NESTMARK_DATA_DIR"] = str(HOME / "demo")
    os.environ.update({variable: value for variable, value in vars(chosen).items() if value})
    os.environ["NESTMARK_DATA_DIR"] = str(data_folder())
    if command in MAKES_A_SITE and not {"-h", "--help"} & set(arguments):
        os.umask(0o077)
        try:
            make_data_folder()
        except OSError as error:
            sys.exit(f"The data folder cannot be used: {error}")

    from django.core.management import execute_from_command_line, load_command_class

    if command in AUTHORS_COMMANDS:
        load_command_class("question_bank", command).run_from_argv(["nestmark", *arguments])
    else:
        execute_from_command_line(["nestmark", *arguments])
