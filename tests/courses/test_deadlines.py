from datetime import UTC, datetime, timedelta
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest

from courses.deadlines import Phase, window_for, windows_for, work_out_window
from courses.extensions import excuse, grant_extension
from courses.models import Assignment, AssignmentItem, Course, Enrolment, Extension, Kind, Section
from courses.times import instant, shifted
from tests.support.courses import make_assignment, make_class
from ui.errors import Refusal

NEW_YORK = ZoneInfo("America/New_York")
DUE = datetime(2030, 5, 10, 17, tzinfo=UTC)
SECOND, MINUTE, HOUR, DAY = (timedelta(**{unit: 1}) for unit in ("seconds", "minutes", "hours", "days"))


def homework(zone="UTC", **settings):
    usual = {"opens_at": DUE - 7 * DAY, "due_at": DUE, "closes_at": DUE + 20 * DAY}
    penalties = {"late_penalty_percent": 5, "daily_penalty_percent": 10}
    return Assignment(course=Course(time_zone=zone), **(usual | penalties | settings))


def exam(**settings):
    return homework(kind=Kind.EXAM, opens_at=DUE - 2 * HOUR, closes_at=DUE, time_limit_minutes=60, **settings)


@pytest.mark.parametrize(
    ("arrival", "phase", "penalty"),
    [
        (DUE - 7 * DAY - SECOND, Phase.NOT_OPEN, 0),
        (DUE - 7 * DAY, Phase.OPEN, 0),
        (DUE, Phase.OPEN, 0),
        (DUE + SECOND, Phase.LATE, Fraction(15, 100)),
        (DUE + DAY, Phase.LATE, Fraction(15, 100)),
        (DUE + DAY + SECOND, Phase.LATE, Fraction(25, 100)),
        (DUE + 20 * DAY, Phase.LATE, 1),
        (DUE + 20 * DAY + SECOND, Phase.CLOSED, 1),
    ],
)
def test_time_of_arrival_decides_phase_and_penalty(arrival, phase, penalty):
    window = work_out_window(homework(), Enrolment())
    assert (window.phase(arrival), window.penalty(arrival)) == (phase, penalty)


def test_work_with_no_closing_time_closes_when_due():
    window = work_out_window(homework(closes_at=None), Enrolment())
    assert window.accepts(DUE) and not window.accepts(DUE + SECOND)


@pytest.mark.parametrize(
    ("due", "end_of_first_day"),
    [
        # 17:00 in New York on the Saturdays before the clocks change: the next day has 23 hours, then 25.
        (datetime(2030, 3, 9, 22, tzinfo=UTC), datetime(2030, 3, 10, 21, tzinfo=UTC)),
        (datetime(2030, 11, 2, 21, tzinfo=UTC), datetime(2030, 11, 3, 22, tzinfo=UTC)),
    ],
)
def test_a_day_late_ends_at_the_same_time_on_the_wall_clock(due, end_of_first_day):
    window = work_out_window(homework("America/New_York", due_at=due), Enrolment())
    assert [window.days_late(end_of_first_day + extra) for extra in (timedelta(0), SECOND)] == [1, 2]


def test_typed_times_follow_the_clock_change_and_unclear_ones_are_refused():
    assert instant(datetime.fromisoformat("2030-03-09 17:00"), NEW_YORK) == datetime(2030, 3, 9, 22, tzinfo=UTC)
    assert instant(datetime.fromisoformat("2030-03-10 17:00"), NEW_YORK) == datetime(2030, 3, 10, 21, tzinfo=UTC)
    with pytest.raises(Refusal, match="does not exist"):
        instant(datetime.fromisoformat("2030-03-10 02:30"), NEW_YORK)
    with pytest.raises(Refusal, match="happens twice"):
        instant(datetime.fromisoformat("2030-11-03 01:30"), NEW_YORK)


def test_a_deadline_shifted_into_a_repeated_hour_takes_the_later_instant():
    half_past_one = datetime(2030, 10, 27, 5, 30, tzinfo=UTC)
    assert shifted(half_past_one, 7, NEW_YORK, NEW_YORK) == datetime(2030, 11, 3, 6, 30, tzinfo=UTC)


def test_the_most_generous_extension_wins_and_none_shortens():
    extensions = [Extension(due_at=DUE + 30 * DAY, extra_attempts=1), Extension(due_at=DUE - DAY, extra_attempts=2)]
    window = work_out_window(homework(attempt_limit=3), Enrolment(), extensions)
    assert (window.due_at, window.closes_at) == (DUE + 30 * DAY, DUE + 30 * DAY)
    assert window.attempt_limit(AssignmentItem()) == 5
    assert window.attempt_limit(AssignmentItem(attempt_limit=1)) == 3
    assert work_out_window(homework(), Enrolment(), extensions[1:]).due_at == DUE


@pytest.mark.parametrize(
    ("start", "percent", "minutes", "end"),
    [
        (DUE - 2 * HOUR, 0, 0, DUE - HOUR),
        (DUE - 10 * MINUTE, 0, 0, DUE),
        (DUE - 2 * HOUR, 25, 10, DUE - 35 * MINUTE),
        (DUE - HOUR, 25, 0, DUE + 15 * MINUTE),
    ],
)
def test_exam_ends_with_its_timer_or_its_closing_time_and_extra_time_moves_both(start, percent, minutes, end):
    window = work_out_window(exam(), Enrolment(extra_time_percent=percent), [Extension(extra_minutes=minutes)], start)
    assert window.phase(end) == Phase.OPEN and window.phase(end + SECOND) == Phase.CLOSED


def test_exam_takes_no_work_before_it_is_started_and_penalises_none():
    window = work_out_window(exam(), Enrolment())
    assert not window.accepts(DUE - HOUR) and not window.shows_questions(DUE - HOUR)
    assert window.penalty(DUE + HOUR) == 0


@pytest.mark.django_db
def test_windows_of_a_whole_class_take_four_queries(django_assert_max_num_queries, monkeypatch):
    room = make_class(students=4)
    teacher, (plain, alone, in_section, excused) = room.instructor.user, room.students
    assignment = make_assignment(room.course, publish=False, due_at=DUE)
    section = Section.objects.create(course=room.course, name="Evening")
    section.enrolments.add(in_section, alone)
    grant_extension(assignment, teacher, section=section, due_at=DUE + DAY)
    grant_extension(assignment, teacher, enrolment=alone, due_at=DUE + 2 * DAY)
    excuse(assignment, teacher, enrolment=excused)
    one_by_one = [window_for(assignment, student) for student in (plain, alone, in_section, excused)]
    assert [(w.due_at - DUE, w.excused) for w in one_by_one] == [
        (0 * DAY, False),
        (2 * DAY, False),
        (DAY, False),
        (0 * DAY, True),
    ]
    monkeypatch.setattr("courses.deadlines.FEW_STUDENTS", 1)
    with django_assert_max_num_queries(4):
        assert list(windows_for([assignment], room.students).values()) == one_by_one
