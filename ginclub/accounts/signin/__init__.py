"""Signing up and signing in, on top of allauth."""
