from django.dispatch import Signal

# Sent with `admin`, `kind` and `championship`, inside the act's transaction, for the log.
admin_acted = Signal()
