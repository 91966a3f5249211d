"""Browsers sent some addresses in punycode and others as typed. All become as typed."""

from typing import Any

from django.db import IntegrityError, migrations, transaction

from ginclub.accounts.signin.addresses import canonical


def rewrite(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player").objects
    claims = apps.get_model("account", "EmailAddress").objects
    for claim in claims.exclude(email__regex=r"^[a-z0-9@._+]+$").order_by("pk"):
        address = canonical(claim.email)
        try:
            with transaction.atomic():
                claims.filter(pk=claim.pk).update(email=address)
                players.filter(pk=claim.user_id, email=claim.email).update(email=address)
        except IntegrityError:
            pass  # confirmed in both spellings: this one still gets mail, and signs in by name


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_help_shown_until"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [migrations.RunPython(rewrite, migrations.RunPython.noop)]
