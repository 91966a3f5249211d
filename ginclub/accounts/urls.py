from allauth.account import views as allauth
from django.urls import include, path, re_path

from ginclub.accounts import doors, views

# allauth's own paths and names, without the pages that the club has no use for.
_doors = [
    path("signup/", doors.SignUp.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("login/code/", allauth.request_login_code, name="account_request_login_code"),
    path("login/code/confirm/", doors.enter_code, name="account_confirm_login_code"),
    path("logout/", allauth.logout, name="account_logout"),
    path("email/", doors.Address.as_view(), name="account_email"),
    path("confirm-email/<key>/", doors.ConfirmAddress.as_view(), name="account_confirm_email"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", doors.AskForReset.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        doors.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("accounts/", include(_doors)),
    path("language/", views.choose_language, name="choose_language"),
    path("settings/", views.account, name="settings"),
    path("settings/tokens/", views.api_tokens, name="tokens"),
    path("settings/export/", views.export, name="export"),
    path("settings/delete/", views.leave, name="delete_account"),
]
