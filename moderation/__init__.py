"""Complaints, the moderators' desk and sanctions."""
