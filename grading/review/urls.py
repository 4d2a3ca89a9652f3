from django.urls import path

from grading.review.pages import queue, rubric, screen, second_look, together

urlpatterns = [
    path("courses/<int:course_id>/review/", queue.queue_page, name="review"),
    path("courses/<int:course_id>/review/open/", queue.step, name="review_step"),
    path("courses/<int:course_id>/review/names/", queue.set_names, name="review_names"),
    path("courses/<int:course_id>/review/together/", together.together_page, name="review_together"),
    path("assignments/<int:assignment_id>/review/", queue.assignment_queue, name="review_assignment"),
    path("answers/<int:answer_id>/", screen.answer_page, name="review_answer"),
    path("answers/<int:answer_id>/claim/", screen.renew, name="review_claim"),
    path("answers/<int:answer_id>/data/", screen.data, name="review_data"),
    path("rubrics/<int:item_id>/<str:part>/", rubric.rubric_page, name="rubric"),
    path("questions/<int:question_id>/second-looks/<str:part>/", second_look.second_look_page, name="second_look"),
]
