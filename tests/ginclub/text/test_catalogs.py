import gettext
import re
from pathlib import Path

from django.utils.translation import to_locale

from ginclub.text import catalogs
from tests.harness.club import ROOT


def test_a_checkout_compiles_its_catalogs_into_the_data_folder(settings):
    [compiled] = settings.LOCALE_PATHS
    assert Path(compiled).is_relative_to(settings.GINCLUB_DATA)
    assert gettext.translation("django", compiled, ["ru"]).gettext("Gin Club") == "Играем вместе"


def test_a_language_with_a_region_is_one_more_folder(tmp_path, monkeypatch):
    source = tmp_path / "locale" / to_locale("pt-br") / "site.po"
    source.parent.mkdir(parents=True)
    monkeypatch.setattr(catalogs, "SOURCES", tmp_path / "locale")
    for name in ("Clube", "Clube do Gin"):
        source.write_text(f'msgid "Gin Club"\nmsgstr "{name}"\n')
        compiled = catalogs.compiled_folder(tmp_path / "data")
        catalogs.compile_catalogs(into=compiled)
        assert gettext.translation("django", compiled, ["pt_BR"]).gettext("Gin Club") == name
    assert [path.name for path in source.parent.iterdir()] == ["site.po"]


def test_one_line_of_the_source_names_russian():
    folders = [ROOT / name for name in ("ginclub", "games", "lobby", "moderation", "templates")]
    naming = [
        path.relative_to(ROOT).as_posix()
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix in (".py", ".html", ".js", ".css") and "migrations" not in path.parts
        for _ in re.finditer(r"""["'(]ru["')]""", path.read_text("utf-8"))
    ]
    assert naming == ["ginclub/settings/site.py"]
