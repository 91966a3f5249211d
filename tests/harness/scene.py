"""A club in which there is one of everything."""

from games.models import ClubPlayer
from games.review.sharing import share_replay
from games.terms import Terms
from ginclub.accounts.membership.tokens import make_token
from ginclub.notices.channels.mail import unsubscribing
from ginclub.notices.models import Device, NoticeKind
from lobby.afterword.kudos import give_kudos
from lobby.championships.actions.entering import enter
from lobby.invitations.offers import invite
from lobby.talk.remarks import say
from tests.harness.matches import new_match, play_out, resign
from tests.harness.reviews import reviewed
from tests.lobby.championships.cup import Cup
from tests.moderation.complaints import appeal, complain, finished_with_words, sanctioned


def set_scene(north, south, judge):
    """The ids of things that north and south have between them. North is the host and reporter."""
    with_a_mistake = reviewed(north, south)
    running, ended = new_match(north, south), play_out(new_match(north, south, target=1))
    say(match=running, speaker=south, text="Good luck")
    for giver in (north, south):
        give_kudos(match=ended, giver=giver, text="Well played")
    warned, appealed = (
        sanctioned(finished_with_words(north, south), judge, "warning") for _ in range(2)
    )
    entered, under_way = Cup(0, start=False), Cup(3)
    enter(championship_id=entered.id, player=south)
    return {
        "championship": entered.id,
        "championship_match": resign(under_way.match(0, 1), under_way.players[0]).pk,
        "unthanked": resign(new_match(north, south), south).pk,
        "running": running.pk,
        "ended": ended.pk,
        "reviewed": with_a_mistake.pk,
        "replay": share_replay(match_id=ended.pk, player=north).token,
        "practice": new_match(north, ClubPlayer.NOVICE).pk,
        "by_link": invite(host=north, terms=Terms()).pk,
        "by_name": invite(host=north, terms=Terms(), opponent=south).pk,
        "complaint": complain(finished_with_words(north, south)).pk,
        "sanction": warned.pk,
        "appeal": appeal(appealed).pk,
        "token": make_token(player=north)["id"],
        "device": Device.objects.create(player=north, endpoint="https://push.invalid/").pk,
        "unsubscribe": unsubscribing.token(north, NoticeKind.TURN),
    }
