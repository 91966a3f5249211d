"""Moderation in the JSON API."""
