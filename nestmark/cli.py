"""The `nestmark` command."""

import argparse
import io
import os
import sys
from difflib import get_close_matches

from nestmark.data_folder import HOME, data_folder, make_data_folder
from nestmark.environment import problem_in
from nestmark.supervisor import die_with_supervisor

# Settings are read before a command parses its options, so the options that change them are taken here.
SETTING_OPTIONS = {"--data-dir": "NESTMARK_DATA_DIR", "--url": "NESTMARK_URL"}
MAKES_A_SITE = {"demo", "migrate", "prepare", "restore", "serve"}
# These use no database, and start in half the time without the site's apps.
AUTHORS_COMMANDS = {"check_answers", "check_bank", "fit", "grade_code"}
OVERVIEW = """\
usage: nestmark COMMAND [--help]

Running a site
  demo               Run a site with a sample course
  serve              Run a whole site from one data folder
  prepare, web, worker, sweep
                     Run the same site in parts
  doctor             Report whether this host can confine students' code

For authors, with no site
  check_bank         Validate items, and certify variants of each
  check_answers      Judge typed answers against keys
  grade_code         Mark Python and R files against a code part
  fit                Fit a mixed model, as a key is fitted
  export_item        Write variants as Moodle XML or Canvas QTI

On a site's data
  add_administrator  Make an administrator, or recover one's password
  import_roster      List a roster's people, and enrol them
  import_bank, export_bank
                     Load a bank's files, and write them out
  backup, restore    Save the whole site, and bring it back
  export_student, erase_student
                     Print, or delete, all that the site holds about one person

Django's own commands work too: `nestmark help --commands` lists them all."""


def main() -> None:
    die_with_supervisor()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ["DJANGO_SETTINGS_MODULE"] = "nestmark.settings"
    # Fits are small, and one process a core is faster than threads that compete for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for option, variable in SETTING_OPTIONS.items():
        parser.add_argument(option, dest=variable)
    try:
        chosen, arguments = parser.parse_known_args()
    except argparse.ArgumentError as error:
        sys.exit(f"nestmark: {error}.")
    command = arguments[0] if arguments else "help"
    if command in ("help", "-h", "--help") and not arguments[1:]:
        return print(OVERVIEW)
    if command in ("version", "--version"):
        from importlib.metadata import version

        return print(f"Nestmark {version('nestmark')}")
    if command == "demo":
        # Sample data never goes into a real site, whatever the environment points at.
        for variable in [name for name in os.environ if name.startswith("NESTMARK_")]:
            del os.environ[variable]
        os.environ["NESTMARK_DATA_DIR"] = str(HOME / "demo")
    os.environ.update({variable: value for variable, value in vars(chosen).items() if value})
    os.environ["NESTMARK_DATA_DIR"] = str(data_folder())
    if problem := problem_in(os.environ):
        sys.exit(problem)
    if command in MAKES_A_SITE and not {"-h", "--help"} & set(arguments):
        os.umask(0o077)
        try:
            make_data_folder()
        except OSError as error:
            sys.exit(f"The data folder cannot be used: {error}")

    return _run(command, ["nestmark", *arguments])


def _run(command: str, argv: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands, load_command_class

    if command in AUTHORS_COMMANDS:
        return load_command_class("question_bank", command).run_from_argv(argv)
    django.setup()
    if command not in ("help", *get_commands()):
        nearest = "".join(f" Did you mean {name}?" for name in get_close_matches(command, get_commands(), n=1))
        sys.exit(f"There is no command {command!r}.{nearest} `nestmark help` lists them.")
    return execute_from_command_line(argv)
