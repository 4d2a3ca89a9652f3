from django.urls import path

from grading.regrade import api, pages

page_patterns = [
    path("assignments/<int:assignment_id>/regrades/", pages.regrades, name="regrades"),
    path("assignment-items/<int:item_id>/regrade/", pages.new_regrade, name="new_regrade"),
    path("assignment-items/<int:item_id>/regrade/<int:proposal_id>/", pages.new_regrade, name="revise_regrade"),
    path("regrades/<int:proposal_id>/", pages.regrade, name="regrade"),
    path("regrades/<int:proposal_id>/apply/", pages.apply, name="apply_regrade"),
    path("regrades/<int:proposal_id>/undo/", pages.undo, name="undo_regrade"),
    path("regrades/<int:proposal_id>/discard/", pages.discard, name="discard_regrade"),
]
api_patterns = [
    path("assignments/<int:assignment_id>/regrades/", api.Regrades.as_view(), name="regrades"),
    path("assignment-items/<int:item_id>/marking/", api.MarkingTerms.as_view(), name="marking_terms"),
    path("regrades/<int:proposal_id>/", api.RegradeDetail.as_view(), name="regrade"),
    path("regrades/<int:proposal_id>/effects/", api.Effects.as_view(), name="regrade_effects"),
    path("regrades/<int:proposal_id>/apply/", api.Apply.as_view(), name="apply_regrade"),
    path("regrades/<int:proposal_id>/undo/", api.Undo.as_view(), name="undo_regrade"),
]
