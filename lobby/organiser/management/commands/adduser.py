from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.urls import reverse
from knox.models import AuthToken

from ginclub.accounts import names
from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from ginclub.operations.upgrade import prepare_data
from ginclub.state import identity
from lobby.organiser.newcomers.adding import create_members


class Command(BaseCommand):
    help = "Creates a player with a confirmed address, and prints a link to set their password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("email")
        parser.add_argument("--moderator", action="store_true")
        parser.add_argument("--admin", action="store_true")
        parser.add_argument(
            "--owner",
            action="store_true",
            help="an admin who may also change the server's settings and backups",
        )
        parser.add_argument("--program", action="store_true", help="an account for a bot")
        parser.add_argument("--token", action="store_true", help="print only an API token")

    def handle(self, *, name: str, email: str, **options: Any) -> None:
        name, email = names.tidy(name), addresses.canonical(names.tidy(email))
        try:
            names.validate_name(name)
            addresses.validate_address(email)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        prepare_data()
        with transaction.atomic():
            if Player.objects.named(name):
                raise CommandError(f"The name {name} is taken.")
            if addresses.is_taken(email):
                raise CommandError(f"The address {email} belongs to another player.")
            player = Player(
                name=name,
                email=email,
                is_moderator=options["moderator"],
                is_admin=options["admin"] or options["owner"],
                is_owner=options["owner"],
                is_program=options["program"],
            )
            create_members([player])
        if options["token"]:
            self.stdout.write(AuthToken.objects.create(player)[1])
            return
        link = {
            "uidb36": user_pk_to_url_str(player),
            "key": default_token_generator.make_token(player),
        }
        path = reverse("account_reset_password_from_key", kwargs=link)
        self.stdout.write(f"{name} can set a password at {identity.address()}{path}")
