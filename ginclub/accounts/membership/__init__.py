"""An account's life: as a guest, its settings, its export and its end."""
