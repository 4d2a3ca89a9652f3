"""What needs the scores of a whole class. Where many are not known yet, workers work them out first."""

from collections.abc import Collection, Sequence

from courses.models import Enrolment, Enrolments
from courses.permissions import memberships
from grading.gradebook.known_scores import NotKnownYet, class_scores
from grading.gradebook.table import SHOWS, gradebook, graded_assignments, students_of
from ui import jobs
from ui.batching import batched
from ui.errors import Refusal
from ui.models import Job

SCORE = "grading.score"
STUDENTS_A_UNIT = 100


def chosen_students(
    viewer: Enrolment, *, text: str = "", section: int | None = None, show: str = ""
) -> Enrolments | list[Enrolment] | Job:
    """Only a filter on grades has to read the whole class. Given a job, ask again when it is done."""
    students = students_of(viewer, text=text, section=section)
    if not show:
        return students
    try:
        rows = gradebook(viewer, students, if_quick=True).rows
    except NotKnownYet:
        running = Job.objects.filter(kind=SCORE, status=Job.Status.RUNNING, payload__viewer=viewer.pk).first()
        return running or jobs.start(
            SCORE, title="Working out scores", units=units_of(list(students)), owner=viewer.user,
            payload={"viewer": viewer.pk},
        )  # fmt: skip
    return [row.student for row in rows if any(map(SHOWS[show][1], row.cells))]


def units_of(students: Sequence[Enrolment]) -> list[Sequence[int]]:
    return batched([student.pk for student in students], STUDENTS_A_UNIT)


def viewer_of(job: Job) -> Enrolment:
    if viewer := job.owner and memberships(job.owner).staff().filter(pk=job.payload["viewer"]).first():
        return viewer
    raise Refusal("The person who started this is no longer on the course's staff.")


def score_some(job: Job, student_ids: list[int], only: Collection[int] | None = None) -> None:
    viewer = viewer_of(job)
    assignments = [each for each in graded_assignments(viewer) if only is None or each.pk in only]
    class_scores(assignments, list(students_of(viewer).filter(pk__in=student_ids)))


jobs.step(SCORE)(score_some)
