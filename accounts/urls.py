"""The URLs that need no sign-in to be reached; see `middleware.OPEN_PATHS`."""

from django.contrib.auth.views import LogoutView
from django.urls import path, re_path

from accounts import views
from accounts.health import health

app_name = "accounts"
urlpatterns = [
    path("accounts/sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("accounts/sign-out/", LogoutView.as_view(), name="sign_out"),
    path("accounts/join/<slug:secret>/", views.join, name="join"),
    path("accounts/reset/<slug:uidb64>/<slug:token>/", views.ResetPassword.as_view(), name="reset"),
    path("accounts/password/", views.ChangePassword.as_view(), name="password"),
    path("accounts/profile/", views.profile, name="profile"),
    path("accounts/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke_token"),
    re_path("^health/?$", health, name="health"),
]
