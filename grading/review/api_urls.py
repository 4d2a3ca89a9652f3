from django.urls import path

from grading.review.api import answers, rubrics, second_looks

urlpatterns = [
    path("courses/<int:course_id>/review/", answers.Queue.as_view(), name="review"),
    path("courses/<int:course_id>/review/next/", answers.Next.as_view(), name="review_next"),
    path("courses/<int:course_id>/review/names/", answers.Names.as_view(), name="review_names"),
    path("courses/<int:course_id>/review/together/", answers.Together.as_view(), name="review_together"),
    path("answers/<int:answer_id>/", answers.AnswerDetail.as_view(), name="review_answer"),
    path("answers/<int:answer_id>/data/", answers.AnswerData.as_view(), name="review_data"),
    path("answers/<int:answer_id>/claim/", answers.AnswerClaim.as_view(), name="review_claim"),
    path("answers/<int:answer_id>/marks/", answers.AnswerMarks.as_view(), name="review_marks"),
    path("answers/<int:answer_id>/withdrawal/", answers.Withdrawal.as_view(), name="review_withdrawal"),
    path("answers/<int:answer_id>/second-look/", second_looks.Respond.as_view(), name="review_respond"),
    path("rubrics/<int:item_id>/<str:part>/", rubrics.Rubric.as_view(), name="rubric"),
    path("rubric-lines/<int:line_id>/", rubrics.Line.as_view(), name="rubric_line"),
    path("questions/<int:question_id>/second-looks/<str:part>/", second_looks.Own.as_view(), name="second_look"),
]
