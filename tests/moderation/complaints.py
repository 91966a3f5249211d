"""Short ways to each stage of a case."""

from ginclub.accounts.models import Player
from ginclub.notices.models import Notice
from lobby.afterword.authority import authorities
from lobby.afterword.kudos import give_kudos
from lobby.talk.remarks import say
from moderation.cases.appeals import decide_appeal, file_appeal
from moderation.cases.decisions import decide_complaint
from moderation.cases.filing import file_complaint
from tests.harness.matches import fresh, new_match, play_turn, resign

RUDE_TALK, RUDE_KUDOS = "Hurry up, snail", "Thanks for the free win"


def finished_with_words(reporter, accused):
    match = play_turn(play_turn(new_match(reporter, accused)))
    say(match=match, speaker=accused, text=RUDE_TALK)
    match = resign(match, reporter)
    give_kudos(match=match, giver=accused, text=RUDE_KUDOS)
    Notice.objects.all().delete()
    return match


def complain(match, reason="rudeness", text="That hurt"):
    """By the host, against the guest."""
    return file_complaint(about=fresh(match), reporter=match.host, reason=reason, text=text)


def decide(complaint, judge, outcome="upheld", answer="We have looked into it", **choices):
    return decide_complaint(
        complaint_id=complaint.pk, judge=judge, outcome=outcome, answer=answer, **choices
    )


def sanctioned(match, judge, kind):
    return decide(complain(match), judge, sanction=kind).sanction


def appeal(sanction, text="It was a joke"):
    return file_appeal(sanction_id=sanction.pk, player=sanction.player, text=text)


def hear(appeal, judge, outcome="granted", answer="We have looked again"):
    return decide_appeal(appeal_id=appeal.pk, judge=judge, outcome=outcome, answer=answer)


def reloaded(player):
    return Player.objects.get(pk=player.pk)


def authority(*players):
    totals = authorities(players)
    return [totals[player.pk] for player in players]


def subjects(letters):
    return sorted((letter.to[0].partition("@")[0], letter.subject) for letter in letters)
