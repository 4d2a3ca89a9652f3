from django.urls import path

from accounts.views import administration, profile, sign_in

app_name = "accounts"
urlpatterns = [
    path("forgotten-password/", sign_in.reset, name="reset"),
    path("welcome/<slug:secret>/", sign_in.welcome, name="welcome"),
    path("profile/", profile.profile, name="profile"),
    path("profile/password/", profile.change_password, name="change_password"),
    path("profile/tokens/<int:pk>/revoke/", profile.revoke_token, name="revoke_token"),
    path("accounts/", administration.accounts, name="accounts"),
    path("accounts/new/", administration.add_instructor, name="add_instructor"),
    path("accounts/<int:pk>/", administration.account, name="account"),
    path("accounts/<int:pk>/link/", administration.reset_link, name="reset_link"),
]
