"""The weekly letter: who gets one, and when. `notices` says whether there is anything to tell."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.db.batches import in_batches
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from ginclub.sweeps import Quarantine
from lobby.news.models import Reader
from lobby.news.notices import WEEK, word_letter

MOST_UNANSWERED = 4
LOOK_AGAIN = timedelta(days=1)  # when there was nothing to tell
quarantine = Quarantine("the letter to member")


def post_letters() -> None:
    for player in in_batches(_due()):
        with quarantine.skip_on_error(player.pk):
            _post(player, has_news=word_letter(player, {}) is not None)


def _due() -> QuerySet[Player]:
    now = timezone.now()
    week_ago = now - WEEK
    members = Player.objects.members().filter(banned_at=None, is_program=False)
    absent = members.filter(joined_at__lte=week_ago).exclude(last_login__gt=week_ago)
    readers = Reader.objects.filter(player=OuterRef("pk"))
    given_up = readers.filter(
        Q(player__visited_on=None) | Q(player__visited_on__lt=F("written_on")),
        Q(player__last_login=None) | Q(player__last_login__date__lt=F("written_on")),
        unanswered__gte=MOST_UNANSWERED,
    )
    return absent.exclude(visited_on__gte=week_ago.date()).filter(
        ~Exists(readers.filter(due_at__gt=now)), ~Exists(given_up)
    )


@transaction.atomic
def _post(player: Player, *, has_news: bool) -> None:
    """The row is locked and read again, so two sweeps at once post one letter."""
    now = timezone.now()
    if not Player.objects.members().select_for_update(no_key=True).filter(pk=player.pk):
        return
    reader = Reader.objects.filter(player=player).first() or Reader(player=player, due_at=now)
    if reader.due_at > now:
        return
    if player.last_visit and reader.written_on and player.last_visit >= reader.written_on:
        reader.unanswered = 0
    reader.due_at = now + (WEEK if has_news else LOOK_AGAIN)
    if has_news:
        reader.written_on, reader.unanswered = now.date(), reader.unanswered + 1
        topic = f"letter:{player.pk}"
        draft = outbox.Draft(
            player=player, kind=NoticeKind.LETTER, writer="news.letter", topic=topic
        )
        outbox.post_unless_waiting(draft)
    reader.save()
