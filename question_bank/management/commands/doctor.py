from dataclasses import asdict
from typing import Any

from django.conf import settings

from ui.commands import Command as BaseCommand
from ui.errors import Refusal

_SIGNS = {True: "ok", False: "PROBLEM", None: "absent"}


class Command(BaseCommand):
    help = "Report whether this host can run students' Python and R code in confinement."

    def run(self, **options: Any) -> None:
        from sandbox.support import examine_host

        findings = examine_host([settings.DATA_DIR])
        failed = [finding.name for finding in findings if finding.ok is False]
        self.report(
            {"ok": not failed, "checks": [asdict(finding) for finding in findings]},
            "\n".join(f"{_SIGNS[each.ok]:8} {each.name:9} {each.detail}" for each in findings),
        )
        if failed:
            raise Refusal(f"Some code cannot be marked on this host. See: {', '.join(failed)}.")
