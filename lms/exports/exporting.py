"""An export as a job: workers certify and render the variants, and the file is put together when it is fetched."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from lms.exports.formats import FORMATS
from lms.exports.options import FORMAT_NAMES
from lms.exports.values import Sheet
from lms.models import ExportedSheet
from question_bank.models import ItemVersion
from question_bank.store.loading import load_question
from question_bank.store.variants import assign_variants
from ui import jobs
from ui.errors import Conflict, TooMany
from ui.models import Job

EXPORT = "lms.export"
VARIANTS_A_UNIT = 5
MOST_RUNNING = 5
KEPT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class File:
    content: bytes
    name: str
    content_type: str


def start_export(user: User, version: ItemVersion, *, format: str, variants: int, program: str) -> Job:
    if Job.objects.filter(kind=EXPORT, owner=user, status=Job.Status.RUNNING).count() >= MOST_RUNNING:
        raise TooMany(f"You have {MOST_RUNNING} exports under way. Wait for one to finish.")
    numbers = range(1, variants + 1)
    return jobs.start(
        EXPORT,
        title=f"{variants} variant{'s' * (variants != 1)} as {FORMAT_NAMES[format]}",
        units=[list(numbers[at : at + VARIANTS_A_UNIT]) for at in range(0, variants, VARIANTS_A_UNIT)],
        owner=user,
        payload={
            "item": version.item_id,
            "version": version.pk,
            "format": format,
            "count": variants,
            "program": program,
        },
    )


@jobs.step(EXPORT)
def _export_some(job: Job, numbers: list[int]) -> None:
    asked = job.payload
    assigned = assign_variants(
        ItemVersion.objects.get(pk=asked["version"]), f"export:{job.pk}", list(map(str, numbers))
    )
    rows = []
    for number in numbers:
        loaded = load_question(assigned[str(number)].revision_id)
        sheet = FORMATS[asked["format"]].sheet(
            loaded.item, loaded.variant, loaded.keys, number=number, of=asked["count"], program=asked["program"]
        )
        rows.append(ExportedSheet(job=job, number=number, sheet=sheet.model_dump_json()))
    ExportedSheet.objects.bulk_create(rows, ignore_conflicts=True)


@jobs.finish(EXPORT)
def _list_losses(job: Job) -> None:
    job.result = FORMATS[job.payload["format"]].losses(_sheets(job))


def _sheets(job: Job) -> list[Sheet]:
    return [Sheet.model_validate_json(row.sheet) for row in ExportedSheet.objects.filter(job=job).iterator()]


def file_of(job: Job) -> File:
    if job.status != Job.Status.DONE:
        raise Conflict(job.message or "This export is not finished yet.")
    version, format = ItemVersion.objects.get(pk=job.payload["version"]), FORMATS[job.payload["format"]]
    return File(format.write(version.title, _sheets(job)), version.item.slug + format.suffix, format.content_type)


def forget_old_exports() -> None:
    Job.objects.filter(kind=EXPORT, started_at__lt=timezone.now() - KEPT_FOR).delete()
