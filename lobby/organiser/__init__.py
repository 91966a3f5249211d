"""The admins' own place: bringing members in, and looking after them."""
