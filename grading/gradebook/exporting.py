"""Exporting grades, and remembering what was exported."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from courses.models import Assignment, Enrolment
from courses.release import note_exam_ends, released_to
from grading.gradebook.platforms import KEY_NAMES, PLATFORMS, Platform, Sheet
from grading.gradebook.table import Cell, Gradebook, Row, gradebook, graded_assignments, rounded, students_of
from grading.models import Export, Exported, GradeFile, PlatformColumn
from grading.scoring.totals import Status
from grading.templatetags.marks import points
from tables import writing
from ui.errors import Refusal
from ui.models import Job

SHAPES = {"xlsx": "Excel", "csv": "CSV"} | {shape: platform.label for shape, platform in PLATFORMS.items()}
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
ZERO = Decimal(0)
NAMED_IN_A_REFUSAL = 5


@dataclass(frozen=True)
class ExportOptions:
    shape: str
    section: int | None = None
    assignments: Collection[int] | None = None
    """None is all of them."""
    headings: Mapping[int, str] = field(default_factory=dict)
    """The platform's own headings, by assignment id. They are remembered, and an empty one is forgotten."""
    missing_as_zero: bool = False
    unreleased: bool = False
    """A platform shows its grades to students, so its file leaves out unreleased marks unless this is set."""
    skip_unmatched: bool = False
    remember: bool = True


@dataclass(frozen=True)
class Plan:
    """An export that has passed every check. Making one reads no grade, so a refusal is quick in any class."""

    viewer: Enrolment
    options: ExportOptions
    assignments: list[Assignment]
    students: list[Enrolment]
    key: str = ""
    """The field by which a platform matches the students."""
    headings: list[str] = field(default_factory=list)


def plan_export(viewer: Enrolment, options: ExportOptions) -> Plan:
    """For the viewer's own students."""
    assignments = graded_assignments(viewer)
    if unknown := {*(options.assignments or ()), *options.headings} - {a.pk for a in assignments}:
        raise Refusal(f"This course has no published, graded assignment numbered {min(unknown)}.")
    if options.assignments is not None:
        assignments = [a for a in assignments if a.pk in options.assignments]
    if not assignments:
        raise Refusal("There is no assignment to export.")
    if options.section and not viewer.course.sections.filter(pk=options.section).exists():
        raise Refusal("That section is not in this course.")
    students = list(students_of(viewer, section=options.section))
    if not (platform := PLATFORMS.get(options.shape)):
        return Plan(viewer, options, assignments, students)
    key, matched = _matched(platform, students, options)
    own = remembered_headings(assignments, options.shape) | dict(options.headings)
    own = {a.pk: heading for a in assignments if (heading := own.get(a.pk, "").strip())}
    return Plan(viewer, options, assignments, matched, key, platform.headings(assignments, own))


def _matched(platform: Platform, students: list[Enrolment], options: ExportOptions) -> tuple[str, list[Enrolment]]:
    key, matched = platform.match(students)
    unmatched = [student.name for student in students if student.pk not in matched]
    if unmatched and not options.skip_unmatched:
        more = len(unmatched) - NAMED_IN_A_REFUSAL
        names = ", ".join(unmatched[:NAMED_IN_A_REFUSAL]) + (f" and {more:,} more" if more > 0 else "")
        keys = " or ".join(KEY_NAMES[each] for each in (platform.keys if platform.tries_every_key else [key]))
        raise Refusal(
            f"{platform.label} could not match {names}: the roster gives them no {keys} of their own. "
            f"Import {platform.label}'s roster here first, or choose to leave them out."
        )
    return key, [student for student in students if student.pk in matched]


def write_grades(plan: Plan, job: Job | None = None) -> GradeFile:
    """A job's file is stored, together with the memory of what is in it."""
    viewer, options = plan.viewer, plan.options
    book = gradebook(viewer, plan.students, plan.assignments)
    if platform := PLATFORMS.get(options.shape):
        content, sent = _for_platform(plan, platform, book)
    else:
        content, sent = _for_people(book, options), [(row, row.cells) for row in book.rows]
    day = timezone.localdate(timezone=viewer.course.zone)
    ending = f"-{options.shape}.csv" if platform else f".{options.shape}"
    file = GradeFile(
        job=job,
        viewer=viewer,
        content=content,
        name=f"{viewer.course.code}-grades-{day}{ending}",
        content_type=XLSX if options.shape == "xlsx" else "text/csv; charset=utf-8",
    )
    with transaction.atomic():
        if options.remember:
            _remember(viewer, options, sent)
        if job:
            file.save()
    return file


def _for_people(book: Gradebook, options: ExportOptions) -> bytes:
    """Each assignment has a column of numbers, and one of words that tells what a blank or a number means."""
    header: list[writing.Cell] = ["Name", "Student id", "Username", "Email", "Sections"]
    uses = Counter[str]()
    for assignment in book.assignments:
        uses[assignment.title] += 1
        title = assignment.title + (f" - {uses[assignment.title]}" if uses[assignment.title] > 1 else "")
        header += [f"{title} (out of {points(assignment.total_points)})", f"{title} status"]
    lines = [[*header, "Total", "Out of", "Percent"]]
    for row in book.rows:
        student = row.student
        line: list[writing.Cell] = [student.name, student.student_id, student.username, student.email]
        line.append(", ".join(row.sections))
        for cell in row.cells:
            line += [ZERO if cell.is_missing and options.missing_as_zero else cell.points, _status(cell)]
        lines.append([*line, rounded(row.points), row.out_of, row.percent])
    if options.shape == "xlsx":
        return writing.write_xlsx(lines, title="Grades")
    return writing.write_csv(lines, encoding="utf-8-sig")


def _status(cell: Cell) -> str:
    if cell.status == Status.NOT_STARTED:
        return "missing" if cell.is_missing else "not started"
    return f"{cell.status}, late" if cell.score.late and cell.status != Status.EXCUSED else str(cell.status)


def _for_platform(plan: Plan, platform: Platform, book: Gradebook) -> tuple[bytes, list[tuple[Row, list[Cell]]]]:
    options, now = plan.options, timezone.now()
    note_exam_ends(book.assignments)
    released: dict[int, bool] = {}

    def may_send(cell: Cell) -> bool:
        window = cell.score.window
        if id(window) not in released:
            released[id(window)] = options.unreleased or released_to(window.assignment, window, now).marks
        return released[id(window)] or cell.status == Status.EXCUSED

    rows = book.rows
    grades = [(row, [_grade(c, platform, options) if may_send(c) else None for c in row.cells]) for row in rows]
    sheet = Sheet(book.assignments, plan.headings, grades, plan.key)
    return platform.write(sheet), [(row, list(filter(may_send, row.cells))) for row in rows]


def _grade(cell: Cell, platform: Platform, options: ExportOptions) -> writing.Cell:
    """Work that awaits a mark has no grade yet: part of one would be taken for the whole."""
    if cell.status == Status.EXCUSED:
        return platform.excused
    if cell.is_missing and options.missing_as_zero:
        return ZERO
    return cell.points if cell.status == Status.MARKED else None


def remembered_headings(assignments: Sequence[Assignment], shape: str) -> dict[int, str]:
    columns = PlatformColumn.objects.filter(assignment__in=assignments, shape=shape)
    return dict(columns.values_list("assignment", "heading"))


def _remember(viewer: Enrolment, options: ExportOptions, sent: Sequence[tuple[Row, Sequence[Cell]]]) -> None:
    """Only what is in the file, so that a grade left out of it still shows as changed."""
    Export.objects.create(viewer=viewer, shape=options.shape)
    now = ((row, row.exported | {str(cell.assignment.pk): cell.grade for cell in cells}) for row, cells in sent)
    Exported.objects.bulk_create(
        [
            Exported(viewer=viewer, enrolment=row.student, grades=grades)
            for row, grades in now
            if grades != row.exported
        ],
        update_conflicts=True,
        unique_fields=["viewer", "enrolment"],
        update_fields=["grades"],
    )
    if viewer.is_instructor:
        PlatformColumn.objects.bulk_create(
            [PlatformColumn(assignment_id=pk, shape=options.shape, heading=h) for pk, h in options.headings.items()],
            update_conflicts=True,
            unique_fields=["assignment", "shape"],
            update_fields=["heading"],
        )
