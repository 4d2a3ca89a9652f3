"""The tests' World, with the large class in it. Import it inside a Stack."""

from django.db import connection

from benchmarks.copied_students import Copier
from benchmarks.large_class import work_through_a_term
from courses.rosters.importing import hold_for_preview
from courses.rosters.reading import read_roster
from grading.gradebook.export_jobs import export_grades
from grading.gradebook.exporting import ExportOptions
from lms.models import Member
from tests.support.working_requests import roster_of
from tests.support.world import World


class FurnishedCourse:
    """Besides 100 submissions, each student has a line in every list that staff can open."""

    def __init__(self, world: World) -> None:
        self.world, model = world, world.classmate
        work_through_a_term([world.student, model])
        self.copier = Copier([model.user, Member.objects.get(match=model).identity.user])

    def grow_to(self, students: int) -> None:
        world = self.world
        self.copier.copy(students - world.course.enrolments.students().count())
        world.roster = hold_for_preview(world.course, read_roster(roster_of(world).encode()))
        world.grade_export = export_grades(world.instructor, ExportOptions("xlsx", remember=False), as_job=True)
        world.settle()
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
