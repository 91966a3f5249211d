import pytest

from tests.harness.players import make_player


@pytest.fixture
def admin(db):
    return make_player("Ольга", email="olga@example.org", is_admin=True)


@pytest.fixture(autouse=True)
def _mail_is_set_up(settings):
    settings.GINCLUB_LOCAL_MAIL = False
