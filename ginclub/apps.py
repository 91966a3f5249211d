from contextlib import suppress
from pathlib import Path

from django.apps import AppConfig
from django.conf import settings
from django.utils.module_loading import autodiscover_modules

from ginclub import registry
from ginclub.db import data_folder
from ginclub.text.catalogs import compile_catalogs


class ClubConfig(AppConfig):
    name = "ginclub"

    def import_models(self) -> None:
        # Before any app's models: importing one may load the club's language, once and for all.
        # A command that needs the data folder will itself say that it cannot be written.
        with suppress(OSError):
            data_folder.create()
            compile_catalogs(into=Path(settings.LOCALE_PATHS[0]))
        super().import_models()

    def ready(self) -> None:
        autodiscover_modules(*registry.MODULES)
