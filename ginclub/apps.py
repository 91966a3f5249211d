from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules

from ginclub import registry
from ginclub.text.catalogs import compile_catalogs


class ClubConfig(AppConfig):
    name = "ginclub"

    def ready(self) -> None:
        compile_catalogs()
        autodiscover_modules(*registry.MODULES)
