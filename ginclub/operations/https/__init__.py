"""https with no proxy: the certificate, its renewal, and the plain port beside it."""
