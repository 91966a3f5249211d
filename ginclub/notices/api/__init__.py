"""Notices in the JSON API."""
