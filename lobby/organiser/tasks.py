from ginclub.sweeps import sweep
from lobby.organiser import announcements


@sweep(every=5, queue="notices")
def post_announcements() -> None:
    announcements.post_the_rest()
