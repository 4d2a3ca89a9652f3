from django.urls import path

from question_bank.pages import banks, bench, items

app_name = "question_bank"
urlpatterns = [
    path("banks/", banks.bank_list, name="banks"),
    path("banks/new/", banks.new_bank, name="new_bank"),
    path("banks/search/", banks.items, name="search"),
    path("banks/item.schema.json", banks.schema, name="schema"),
    path("banks/trials/<uuid:pk>/", bench.trial, name="trial"),
    path("banks/<int:pk>/", banks.items, name="bank"),
    path("banks/<int:pk>/settings/", banks.settings, name="settings"),
    path("banks/<int:pk>/editors/<int:editor_id>/remove/", banks.remove_editor, name="remove_editor"),
    path("banks/<int:pk>/files/", banks.files, name="files"),
    path("banks/<int:pk>/files/<path:path>", banks.file, name="file"),
    path("banks/<int:pk>/new-file/", banks.file, name="new_file"),
    path("banks/<int:pk>/new-item/", items.new_item, name="new_item"),
    path("banks/<int:pk>/export/", banks.export, name="export"),
    path("banks/items/<int:pk>/", items.item, name="item"),
    path("banks/items/<int:pk>/edit/", items.edit, name="edit"),
    path("banks/items/<int:pk>/copy/", items.copy, name="copy"),
    path("banks/items/<int:pk>/retire/", items.retire, name="retire"),
    path("banks/items/<int:pk>/versions/", items.history, name="history"),
    path("banks/items/<int:pk>/versions/<int:number>/", items.item, name="version"),
    path("banks/items/<int:pk>/versions/<int:number>/changes/", items.changes, name="changes"),
    path("banks/items/<int:pk>/versions/<int:number>/source/", items.source, name="source"),
    path("banks/items/<int:pk>/versions/<int:number>/restore/", items.restore, name="restore"),
]
