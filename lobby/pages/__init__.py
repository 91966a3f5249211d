"""The front page, the lobby and the pages of invitations."""
