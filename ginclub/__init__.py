"""The club's frame: settings, serving, accounts and notices. It knows nothing of cards."""

__version__ = "0.3.0"
