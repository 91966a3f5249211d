from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules

from ginclub.text.catalogs import compile_catalogs


class ClubConfig(AppConfig):
    name = "ginclub"

    def ready(self) -> None:
        compile_catalogs()
        # How the apps above plug in without being imported: pages that can be watched,
        # the writers of notices, and signal receivers.
        autodiscover_modules("live", "notices", "receivers")
