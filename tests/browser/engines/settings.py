from ginclub.settings import *  # noqa: F403

MIDDLEWARE = [*MIDDLEWARE, "tests.browser.engines.listener.add_listener"]  # noqa: F405
