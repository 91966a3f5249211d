"""Where mail goes."""

EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
