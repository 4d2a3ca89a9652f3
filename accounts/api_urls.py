from django.urls import path

from accounts import api

app_name = "accounts_api"
urlpatterns = [
    path("me/", api.Me.as_view(), name="me"),
    path("tokens/", api.Tokens.as_view(), name="tokens"),
    path("tokens/<int:pk>/", api.Token.as_view(), name="token"),
    path("accounts/", api.Accounts.as_view(), name="accounts"),
    path("accounts/<int:pk>/", api.Account.as_view(), name="account"),
    path("accounts/<int:pk>/link/", api.AccountLink.as_view(), name="link"),
]
