from rest_framework import serializers as s

from games.models import ClubPlayer


def _rate(help_text: str) -> s.FloatField:
    return s.FloatField(allow_null=True, help_text=help_text)


class HandFiguresSerializer(s.Serializer):
    hands = s.IntegerField(help_text="Scored hands against people. Void ones are left out")
    hands_won = s.IntegerField()
    win_rate = _rate("The share of those hands won")
    points_a_hand = _rate("The points scored, over all those hands")
    gin_rate = _rate("The share won by gin")
    undercut_rate = _rate("The share won by an undercut")
    undercut_against_rate = _rate("The share lost to an undercut")
    deadwood_at_knock = _rate("The mean, in knocks other than gin")


class HeadToHeadSerializer(s.Serializer):
    played = s.IntegerField()
    won = s.IntegerField(help_text="By the player whose statistics these are")
    lost = s.IntegerField()


class AgainstClubPlayerSerializer(HeadToHeadSerializer):
    club_player = s.ChoiceField(ClubPlayer.values)


class StatisticsSerializer(s.Serializer):
    player = HandFiguresSerializer(source="scorecard")
    club = HandFiguresSerializer()
    against_you = HeadToHeadSerializer(
        source="against_viewer", allow_null=True, help_text="Null in one's own"
    )
    against_club_players = AgainstClubPlayerSerializer(
        many=True, allow_null=True, help_text="Only in one's own"
    )
