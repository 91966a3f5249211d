"""When a turn ends, and every way in which that moves later."""
