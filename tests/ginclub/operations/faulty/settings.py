from ginclub.settings import *  # noqa: F403

ROOT_URLCONF = "tests.ginclub.operations.faulty.urls"
