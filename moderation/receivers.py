from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models.signals import post_save, pre_delete, pre_save
from django.dispatch import receiver

from ginclub.accounts.models import Player
from ginclub.accounts.signals import admin_acted, export_requested, members_added, player_leaving
from lobby.afterword.models import Kudos
from lobby.talk.models import Remark
from moderation import leavers, log
from moderation.api.shapes import ComplaintSerializer, RevocationSerializer, SanctionSerializer
from moderation.cases import evidence, retention
from moderation.models import Complaint, Sanction
from moderation.sanctions import revocations_of, sanctions_of


@receiver(post_save, sender=Remark)
@receiver(post_save, sender=Kudos)
def words_said(instance: Remark | Kudos, created: bool, **kwargs: Any) -> None:
    if created:
        evidence.add_words(instance)


@receiver(post_save, sender=Sanction)
def sanction_changed(instance: Sanction, created: bool, **kwargs: Any) -> None:
    leavers.remember(instance.player, newly_sanctioned=created)


@receiver([pre_save, pre_delete], sender=EmailAddress)
def address_changing(instance: EmailAddress, **kwargs: Any) -> None:
    if instance.pk:
        leavers.remember(instance.user)


@receiver(post_save, sender=EmailAddress)
def address_changed(instance: EmailAddress, **kwargs: Any) -> None:
    leavers.recognise(instance.user)


@receiver(members_added)
def recognise_leavers(players: list[Player], **kwargs: Any) -> None:
    leavers.recognise_among(players)


@receiver(player_leaving)
@transaction.atomic
def erase_words(player: Player, **kwargs: Any) -> None:
    leavers.remember_for_good(player)
    retention.forget_party(player)


@receiver(admin_acted)
def log_act(signal: object, sender: object, admin: Player | None, kind: str, **about: Any) -> None:
    log.record(kind, actor=admin, **about)


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    complaints = Complaint.objects.filed_by(player).prefetch_related("notes")
    return {
        "complaints": ComplaintSerializer(complaints, many=True).data,
        "sanctions": SanctionSerializer(sanctions_of(player), many=True).data,
        "revocations": RevocationSerializer(revocations_of(player), many=True).data,
    }
