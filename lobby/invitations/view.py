"""An invitation as a template gets it: without its secret."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from games.terms import Terms
from lobby.models import Invitation


@dataclass(frozen=True)
class InvitationView:
    id: str
    path: str
    place: str
    state: str
    host: str
    opponent: str | None
    public: bool
    is_rematch: bool
    terms: Terms
    limit: int
    commitment: str
    expires_at: datetime
    lifetime: timedelta
    match_id: str | None


def view_of(invitation: Invitation) -> InvitationView:
    return InvitationView(
        id=invitation.pk,
        path=invitation.get_absolute_url(),
        place=invitation.place,
        state=invitation.state,
        host=invitation.host.name,
        opponent=invitation.opponent.name if invitation.opponent else None,
        public=invitation.public,
        is_rematch=invitation.rematch_of_id is not None,
        terms=invitation.terms,
        limit=invitation.terms.limit,
        commitment=invitation.commitment,
        expires_at=invitation.expires_at,
        lifetime=invitation.expires_at - invitation.created_at,
        match_id=invitation.match_id,
    )
