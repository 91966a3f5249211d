import runpy

import pytest

from ginclub.settings import mail
from ginclub.settings.environment import env


@pytest.fixture
def read(monkeypatch):
    """The mail settings that an environment gives."""

    def settings(**environment):
        for name, value in environment.items():
            monkeypatch.setitem(env.ENVIRON, name, value.strip())
        return runpy.run_path(mail.__file__)

    return settings


@pytest.fixture
def configure(read, settings):
    """Sets mail up as an operator would."""

    def apply(**environment):
        for name, value in read(**environment).items():
            if name.startswith(("EMAIL_", "ANYMAIL", "DEFAULT_")) or "_MAIL" in name:
                setattr(settings, name, value)

    return apply
