from django.dispatch import Signal

# Sent with `admin` and `kind`, inside the transaction of the act, for the moderators' log.
admin_acted = Signal()
