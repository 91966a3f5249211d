"""Who may say what to whom. The afterword and table talk both ask here."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import Forbidden
from ginclub.text.cleaning import clean_words
from ginclub.text.times import date_and_time
from lobby.members.blocks import has_blocked

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


class Phrasebook:
    """Ready phrases. A page shows them in its reader's language, whichever they were said in."""

    def __init__(self, **phrases: "StrOrPromise") -> None:
        self._phrases = phrases

    def offered(self) -> list[str]:
        return [str(phrase) for phrase in self._phrases.values()]

    def keys_of(self, text: str) -> str:
        """Of the phrases that make up the whole text, each once. Empty for any other words."""
        known: dict[str, str] = {}
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                known |= {_plain(str(phrase)): key for key, phrase in self._phrases.items()}
        keys, rest = [], _plain(text)
        while rest:
            phrase = max(filter(rest.startswith, known), key=len, default="")
            if not phrase or known[phrase] in keys:
                return ""
            keys.append(known[phrase])
            rest = rest.removeprefix(phrase).lstrip()
        return " ".join(keys)

    def read(self, keys: str, text: str) -> str:
        phrases = [self._phrases.get(key) for key in keys.split()]
        return " ".join(map(str, phrases)) if phrases and all(phrases) else text


@dataclass(frozen=True)
class Words:
    """What was said, as a page shows it to one of the two."""

    speaker: str
    text: str
    at: datetime
    own: bool


@dataclass(frozen=True)
class Utterance:
    text: str
    phrase: str
    # False if the listener has blocked the speaker, to whom all must still look as usual.
    delivered: bool


def utter(
    *, speaker: Player, listener: Player, text: str, most: int, phrases: Phrasebook
) -> Utterance:
    if speaker.is_banned:
        raise Forbidden("banned", _("You are banned from the club."))
    if has_blocked(player=speaker, other=listener):
        raise Forbidden("blocked", _("You have blocked this player, so no words pass between you."))
    text = clean_words(text, most=most)
    phrase = phrases.keys_of(text)
    if speaker.muted_until and speaker.is_muted and not phrase:
        message = _("Until %(time)s you may use only the ready phrases.")
        raise Forbidden("muted", message % {"time": date_and_time(speaker.muted_until)})
    return Utterance(text, phrase, delivered=not has_blocked(player=listener, other=speaker))
