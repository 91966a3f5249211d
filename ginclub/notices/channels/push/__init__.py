"""The Web Push channel."""

PUSH = "push"
