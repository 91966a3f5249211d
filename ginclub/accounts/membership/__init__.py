"""An account's life: as a guest, its settings and tokens, its export and its end."""
