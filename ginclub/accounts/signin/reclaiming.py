"""When the owner of an address first proves it, whoever made the account may be someone else."""

from ginclub.accounts.membership.tokens import tokens_of
from ginclub.accounts.models import Player
from ginclub.accounts.signals import account_reclaimed
from ginclub.accounts.signin import tickets

# Set in the `META` of a request that has confirmed an address.
JUST_CONFIRMED = "ginclub.just_confirmed"


def shut_everyone_out(player: Player) -> None:
    """Every session ends with the password."""
    player.set_unusable_password()
    player.save(update_fields=["password"])
    end_tokens_and_pushes(player)


def end_tokens_and_pushes(player: Player) -> None:
    tokens_of(player).delete()
    tickets.end_own(player)
    account_reclaimed.send(None, player=player)
