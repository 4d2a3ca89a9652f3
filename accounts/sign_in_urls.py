"""Outside the app's namespace, because allauth looks these up by name."""

from allauth.socialaccount.providers.openid_connect import views as oidc
from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.oidc import surviving_an_outage
from accounts.views.sign_in import sign_in

urlpatterns = [
    path("sign-in/", sign_in, name="account_login"),
    path("sign-out/", LogoutView.as_view(), name="account_logout"),
    path("oidc/<slug:provider_id>/login/", surviving_an_outage(oidc.login), name="openid_connect_login"),
    path("oidc/<slug:provider_id>/callback/", surviving_an_outage(oidc.callback), name="openid_connect_callback"),
]
