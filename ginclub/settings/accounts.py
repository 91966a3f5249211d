"""Signing up and signing in."""

from ginclub.settings.club import GINCLUB_RATE_LIMITS

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["ginclub.accounts.backend.NameOrAddress"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "ginclub.accounts.signin.passwords.LongEnough"},
    {"NAME": "ginclub.accounts.signin.passwords.Uncommon"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

# A year, so that a link in a mail opens the table.
SESSION_COOKIE_AGE = 365 * 86400
ACCOUNT_SESSION_REMEMBER = True

ACCOUNT_ADAPTER = "ginclub.accounts.signin.adapter.ClubAdapter"
ACCOUNT_FORMS = {
    "signup": "ginclub.accounts.signin.forms.SignUp",
    "login": "ginclub.accounts.signin.forms.SignIn",
    "request_login_code": "ginclub.accounts.signin.forms.AskForCode",
    "confirm_login_code": "ginclub.accounts.signin.forms.EnterCode",
    "reset_password": "ginclub.accounts.signin.forms.AskForReset",
    "reset_password_from_key": "ginclub.accounts.signin.forms.ResetPassword",
    "change_password": "ginclub.accounts.signin.forms.ChangePassword",
    "set_password": "ginclub.accounts.signin.forms.SetPassword",
    "add_email": "ginclub.accounts.signin.forms.ChangeAddress",
}
ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True

ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_CONFIRMATION_EXPIRE_DAYS = 14
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Lets several accounts claim an address until one confirms it, so none locks its owner out.
ACCOUNT_PREVENT_ENUMERATION = "strict"

# Digits, which need no change of keyboard layout.
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_FORMAT = {"numeric": True, "length": 8, "dashed": True}
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 600

# In ten minutes: from one IP address, which a whole club night may share, and for one account.
_RATES = {
    "signup": "60/10m/ip",
    "login": "300/10m/ip",
    "login_failed": "100/10m/ip,15/10m/key",
    "request_login_code": "60/10m/ip,5/10m/key",
    "reset_password": "60/10m/ip,5/10m/key",
    "reset_password_from_key": "100/10m/ip",
    "confirm_email": "5/10m/key",
    "change_password": "20/10m/user",
    "manage_email": "20/10m/user",
}
ACCOUNT_RATE_LIMITS = _RATES if GINCLUB_RATE_LIMITS else False
