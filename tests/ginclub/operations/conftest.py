import importlib
import os
import shutil
import sys
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from ginclub.operations import migrations
from tests.harness.club import migrated_file
from tests.harness.programs import new_database

LATER_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("operations", {last!r})]
    operations = [
        migrations.RenameField("FailedRow", "what", "subject"),
        migrations.RunSQL("UPDATE operations_failedrow SET subject = upper(subject)"),
        migrations.CreateModel(
            "Later", [("id", models.SlugField(primary_key=True)), ("indexed", models.SlugField())]
        ),
    ]
"""


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.GINCLUB_DATA = tmp_path / "data"


@pytest.fixture
def move_house(transactional_db, tmp_path):
    """Each call points this process at a new database: empty, or with an empty club's tables."""
    home, homes = connection.settings_dict["NAME"], []

    def connect(name):
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()
        connection.settings_dict["NAME"] = name
        ContentType.objects.clear_cache()

    def move(*, migrated=False):
        file = tmp_path / "data" / f"{len(homes)}.sqlite3"
        if server := os.environ.get("TEST_POSTGRES_URL"):
            template = os.environ["TEST_POSTGRES_TEMPLATE"] if migrated else "template1"
            homes.append(new_database(server, template).rpartition("/")[2])
        else:
            homes.append(str(file))
            if migrated:
                file.parent.mkdir(exist_ok=True)
                shutil.copy(migrated_file(), file)
        connect(homes[-1])

    yield move
    connect(home)


@pytest.fixture
def later_release(settings, tmp_path, monkeypatch):
    """A call installs a release whose new migration rewrites a column and adds a table."""
    package = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "code" / "later")
    last = max(path.stem for path in package.glob("0*.py"))
    (package / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))
    monkeypatch.syspath_prepend(package.parent)
    importlib.invalidate_caches()

    def install(*, undo=False):
        settings.MIGRATION_MODULES = {} if undo else {"operations": "later"}

    yield install
    for name in [name for name in sys.modules if name.partition(".")[0] == "later"]:
        del sys.modules[name]


@pytest.fixture
def read_settings(monkeypatch):
    def read(**variables):
        with monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, value)
            for module in [name for name in sys.modules if name.startswith("ginclub.settings")]:
                patch.delitem(sys.modules, module)
            patch.delattr("ginclub.settings")
            return importlib.import_module("ginclub.settings")

    return read
