"""Compiles the translations into the wheel, so that users need no msgfmt."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root, "ginclub/text/catalogs.py")))["compile_catalogs"]()
