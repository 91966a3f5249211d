import pytest

from ginclub.settings.environment import env
from tests.ginclub.operations.conftest import move_house  # noqa: F401
from tests.harness.bucket import S3
from tests.harness.players import make_player, pages

PASSWORD = "a long password"


@pytest.fixture
def owner(db):
    player = make_player("olga", is_admin=True, is_owner=True)
    player.set_password(PASSWORD)
    player.save()
    return player


@pytest.fixture
def browser(owner):
    """The owner's, just after their password."""
    client = pages(owner)
    assert client.post("/setup/password/", {"password": PASSWORD}).status_code == 302
    return client


@pytest.fixture
def fix(monkeypatch, settings):
    """Sets a variable, with the settings that follow from it."""

    def fix(variable, **following):
        monkeypatch.setitem(env.ENVIRON, variable, "set")
        for name, value in following.items():
            setattr(settings, name, value)

    return fix


@pytest.fixture(scope="session")
def s3():
    with S3() as server:
        yield server
