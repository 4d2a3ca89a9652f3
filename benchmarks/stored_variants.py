"""What storing variants and loading them again adds to certifying and to judging. On a throwaway SQLite."""

import os

import django
from django.core.management import call_command

from benchmarks.figures import Figure, cpu_seconds, report
from benchmarks.other_processes import cpu_seconds_with_bounded

STUDENTS = 2000
ROUNDS = 4


def measure() -> list[Figure]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)

    from question_bank.judging import judge
    from question_bank.store.loading import LoadedQuestion, load_item, load_question
    from question_bank.store.variants import assign_variants
    from question_bank.variants.certification import certify_many
    from tests.support.bank import make_version

    version = make_version("icc-and-design-effect")
    item = load_item(version.pk)
    certify_many(item, "warm", 5)
    revisions: list[int] = []

    def store(turn: int) -> None:
        holders = [f"{turn}:{student}" for student in range(STUDENTS // ROUNDS)]
        revisions.extend(each.revision_id for each in assign_variants(version, "course:1", holders).values())

    certifying = storing = 0.0
    for _ in range(ROUNDS):
        certifying += cpu_seconds(lambda: certify_many(item, "bare", STUDENTS // ROUNDS, len(revisions)))
        storing += cpu_seconds_with_bounded(lambda: store(len(revisions)))

    def mark(question: LoadedQuestion) -> object:
        return judge(question.item, question.variant, question.keys, {"icc": "0.41"})

    cold = cpu_seconds(lambda: [mark(load_question(revision)) for revision in revisions])
    warm = cpu_seconds(lambda: [mark(load_question(revision)) for revision in revisions])
    loaded = [load_question(revision) for revision in revisions]
    bare = cpu_seconds(lambda: [mark(question) for question in loaded])

    def each(seconds: float) -> str:
        return f"{1000 * seconds / STUDENTS:.2f} ms each"

    return [
        Figure(
            "Certify and store 2,000 variants, against certifying",
            storing / certifying,
            at_most=1.5,
            detail=each(storing),
        ),
        Figure("Load and judge a number, against judging", warm / bare, at_most=1.5, detail=each(warm)),
        Figure("The same for a question that the process has not met", cold / bare, detail=each(cold)),
    ]


if __name__ == "__main__":
    report(measure())
