from ginclub.sweeps import sweep
from lobby.news import letters


@sweep(every=600, queue="chores")
def post_letters() -> None:
    letters.post_letters()
