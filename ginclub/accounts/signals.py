"""How the apps above take part in an account's life, from their `receivers`."""

from django.dispatch import Signal

# Sent with `player`, who can no longer act, before their rows are deleted. It is sent outside any
# transaction, and again if the deletion was interrupted. A receiver keeps its own ones short.
player_leaving = Signal()

# Sent with `guest` and `member`, inside the transaction that then gives the guest's rows to the
# member. A receiver adds up those of which the member may have one already.
guest_signed_in = Signal()

# Sent with `player`. Each receiver returns a dict of JSON-ready sections of their export. A list
# that grows with the player's history is given as an iterator, and a dict that does as `Pairs`.
export_requested = Signal()

# Sent with `players`, whom a list has just made with confirmed addresses. They are inserted in
# bulk, so no `post_save` tells of them.
members_added = Signal()

# Sent with `path`, where a visitor goes after signing up. In a club that takes
# newcomers only by invitation, they may sign up if a receiver returns True.
signup_checked = Signal()

# Sent with `address`, `player` and `words`, in the mail's language. `words` has `subject`,
# `lines`, `path`, `button` and perhaps `stress` and `expires_at`.
mail_written = Signal()

# Sent with `player` when the owner of an address takes over an account that a stranger may have
# made with it. Whatever the stranger could have attached to the account must go.
account_reclaimed = Signal()

# Sent with `admin` and `member` inside the transaction in which an admin makes a way into the
# member's account, and again when it is used. That admin may now see the member's cards.
helped_in = Signal()

# Sent with `admin`, who is None at a shell, and `kind`, inside the transaction of an admin's act,
# for the moderators' log. It may add `subject`, `count` or `championship`. The parts of an act
# that is done in batches give the same `at`, and their counts add up.
admin_acted = Signal()

# Sent with `player` inside the transaction that marks them as a program. A receiver takes them out
# of what is only for people, or refuses with a `ClubError`.
marked_as_program = Signal()

# Sent with `player` and `since`. A receiver returns True if they have been in a match since then.
play_checked = Signal()
