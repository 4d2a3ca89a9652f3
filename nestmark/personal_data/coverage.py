"""Where a person's data is kept. Every model is named here once, and a test fails when one is missing."""

from django.db.models import Model, Q, QuerySet

from accounts.models import User

BY_ENROLMENT = "enrolment__user"
BY_QUESTION = f"question__{BY_ENROLMENT}"
BY_ANSWER = f"answer__{BY_QUESTION}"

# Rows that are one person's, with the path from each to their account. They are exported, and go with the account.
THEIRS = {
    "accounts.User": "pk",
    "accounts.ApiToken": "user",
    "accounts.OneTimeLink": "user",
    "account.EmailAddress": "user",
    "socialaccount.SocialAccount": "user",
    "courses.Enrolment": "user",
    "courses.Enrolment_sections": BY_ENROLMENT,
    "courses.RosterAccount": "user",
    "courses.Extension": BY_ENROLMENT,
    "courses.Excusal": BY_ENROLMENT,
    "courses.ExamStart": BY_ENROLMENT,
    "courses.Allocation": BY_ENROLMENT,
    "grading.Question": BY_ENROLMENT,
    "grading.Draft": BY_QUESTION,
    "grading.HintUse": BY_QUESTION,
    "grading.Run": BY_QUESTION,
    "grading.Submission": BY_QUESTION,
    "grading.Answer": BY_QUESTION,
    "grading.Mark": BY_ANSWER,
    "grading.RubricMark": f"mark__{BY_ANSWER}",
    "grading.RubricMark_lines": f"rubricmark__mark__{BY_ANSWER}",
    "grading.Agreement": f"mark__{BY_ANSWER}",
    "grading.Correction": BY_QUESTION,
    "grading.Effect": BY_QUESTION,
    "grading.Notice": BY_QUESTION,
    "grading.SecondLook": BY_QUESTION,
    "grading.Remark": f"look__{BY_QUESTION}",
    "grading.Exported": BY_ENROLMENT,
    "lms.Identity": "user",
    "lms.Member": "identity__user",
    "lms.Delivery": "member__identity__user",
    "question_bank.Bank_editors": "user",
}

# These go with the account too, and are not exported: credentials, caches, leases and preferences.
THEIRS_UNEXPORTED = {
    "account.EmailConfirmation",
    "socialaccount.SocialToken",
    "knox.AuthToken",
    "grading.Ticket",
    "grading.Claim",
    "grading.KnownScores",
    "grading.NamesHidden",
    "grading.Export",
    "grading.GradeFile",  # A file that they exported. Those of their courses, which list them, go too.
}

# No foreign key ties these to the person whom they tell of, so erasure looks for each in its own way.
SEARCHED = {
    "sessions.Session",
    "courses.RosterUpload",
    "grading.InsightReport",
    "lms.Launch",
    "question_bank.StoredVariant",
    "question_bank.KeyRevision",
    "question_bank.Deck",
    "ui.Job",
    "ui.JobUnit",
}

# About the site, a course or a bank. Where one names its author, the name is taken off it with the account.
NOBODYS = {
    *("auth.Group", "auth.Group_permissions", "auth.Permission", "contenttypes.ContentType"),
    *("socialaccount.SocialApp", "nestmark.Tally"),
    "ui.Counter",  # Keyed by a digest, and swept away when its window ends.
    *("courses.Course", "courses.Section", "courses.Assignment", "courses.AssignmentItem", "courses.Pool"),
    *("grading.Regrade", "grading.Proposal", "grading.CorrectionBank", "grading.PlatformColumn"),
    *("grading.RubricLine", "grading.RubricEdit"),
    *("lms.ToolKey", "lms.Platform", "lms.CourseLink", "lms.Column", "lms.ExportedSheet"),
    *("question_bank.Bank", "question_bank.BankFile", "question_bank.Blob"),
    *("question_bank.Item", "question_bank.ItemVersion"),
}


def rows_of(user: User, model: type[Model]) -> QuerySet[Model]:
    return model._base_manager.filter(Q((THEIRS[model._meta.label], user.pk))).order_by("pk")
