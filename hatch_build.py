"""Compiles the translations into the wheel, so that users need no msgfmt."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.compiled = TemporaryDirectory()
        catalogs = runpy.run_path(str(Path(self.root, "ginclub/text/catalogs.py")))
        catalogs["compile_catalogs"](into=Path(self.compiled.name))
        if version != "editable":
            build_data["force_include"][self.compiled.name] = "ginclub/locale"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.compiled.cleanup()
