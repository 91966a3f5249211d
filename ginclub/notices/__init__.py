"""The outbox, and its mail and push channels. It knows nothing of cards."""
