"""The player, signing in, API tokens and preferences."""
