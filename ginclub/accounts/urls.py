from allauth.account import views as allauth
from django.urls import include, path, re_path

from ginclub.accounts.pages import views
from ginclub.accounts.signin import ticket_views
from ginclub.accounts.signin import views as signin

# allauth's own paths and names, without the pages that the club has no use for.
_signin = [
    path("signup/", signin.SignUp.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("login/code/", allauth.request_login_code, name="account_request_login_code"),
    path("login/code/confirm/", signin.enter_code, name="account_confirm_login_code"),
    path("logout/", signin.SignOut.as_view(), name="account_logout"),
    path("email/", signin.Address.as_view(), name="account_email"),
    path("confirm-email/<key>/", signin.ConfirmAddress.as_view(), name="account_confirm_email"),
    path("password/change/", signin.ChangePassword.as_view(), name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", signin.AskForReset.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        signin.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("accounts/", include(_signin)),
    # Short, since people type them from paper.
    path("in/", ticket_views.by_code, name="slip"),
    path("in/<slug:secret>/", ticket_views.by_link, name="ticket"),
    path("language/", views.choose_language, name="choose_language"),
    path("settings/", views.account, name="settings"),
    path("settings/browser/", ticket_views.another_browser, name="another_browser"),
    path("settings/tokens/", views.api_tokens, name="tokens"),
    path("settings/program/", views.program, name="program"),
    path("settings/export/", views.export, name="export"),
    path("settings/delete/", views.leave, name="delete_account"),
]
