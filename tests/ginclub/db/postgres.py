import os

from tests.harness.programs import new_database, require


def migrated_postgres():
    """The URL of an empty club, for a test that is marked `postgresql_only`."""
    server = require(os.environ.get("TEST_POSTGRES_URL"), "The pass on PostgreSQL")
    return new_database(server, os.environ["TEST_POSTGRES_TEMPLATE"])
