"""What a student is called in review: their name, or an alias for a marker who hides names."""

from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from accounts.models import User
from courses.models import Enrolment
from grading.models import NamesHidden


@dataclass(frozen=True, slots=True)
class Namer:
    hidden: bool

    def __call__(self, student: Enrolment) -> str:
        if not self.hidden:
            return student.name
        return f"Student #{salted_hmac('grading.review.alias', str(student.pk)).hexdigest()[:6].upper()}"


def namer(viewer: Enrolment) -> Namer:
    return Namer(NamesHidden.objects.filter(enrolment=viewer).exists())


def hide_names(viewer: Enrolment, hidden: bool) -> None:
    if hidden:
        NamesHidden.objects.get_or_create(enrolment=viewer)
    else:
        NamesHidden.objects.filter(enrolment=viewer).delete()


def staff_name(author: User | None) -> str:
    return author.display_name if author else "A former marker"
