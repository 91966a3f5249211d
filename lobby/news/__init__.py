"""The club's news: what the Club tab shows, and the weekly letter to those who stay away."""
