from django.urls import path

from question_bank.api import banks, items

app_name = "question_bank_api"
urlpatterns = [
    path("banks/", banks.Banks.as_view(), name="banks"),
    path("banks/<int:pk>/", banks.OneBank.as_view(), name="bank"),
    path("banks/<int:pk>/editors/", banks.Editors.as_view(), name="editors"),
    path("banks/<int:pk>/editors/<int:editor_id>/", banks.Editor.as_view(), name="editor"),
    path("banks/<int:pk>/import/", banks.Import.as_view(), name="import"),
    path("banks/<int:pk>/export/", banks.Export.as_view(), name="export"),
    path("banks/<int:pk>/files/", banks.Files.as_view(), name="files"),
    path("banks/<int:pk>/files/<path:path>", banks.File.as_view(), name="file"),
    path("banks/<int:pk>/assignments/", banks.ReadyMadeAssignments.as_view(), name="ready_made"),
    path("banks/<int:pk>/items/", items.NewItem.as_view(), name="new_item"),
    path("items/", items.Items.as_view(), name="items"),
    path("items/<int:pk>/", items.OneItem.as_view(), name="item"),
    path("items/<int:pk>/copies/", items.Copies.as_view(), name="copies"),
    path("items/<int:pk>/versions/", items.Versions.as_view(), name="versions"),
    path("items/<int:pk>/versions/<int:number>/", items.Version.as_view(), name="version"),
    path("items/<int:pk>/versions/<int:number>/changes/", items.Changes.as_view(), name="changes"),
    path("item-schema/", banks.Schema.as_view(), name="schema"),
    path("item-previews/", items.Previews.as_view(), name="previews"),
    path("item-surveys/", items.Surveys.as_view(), name="surveys"),
    path("item-trials/<uuid:pk>/", items.Trial.as_view(), name="trial"),
]
