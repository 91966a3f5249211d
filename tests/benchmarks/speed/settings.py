"""The club's real settings, with a few more routes."""

from ginclub.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.speed.urls"
