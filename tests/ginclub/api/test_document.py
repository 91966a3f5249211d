import gzip
from unittest import mock

from ginclub.api import document


def test_the_document_is_built_once_whatever_is_asked(client, db):
    first = client.get("/api/v1/schema/")
    assert "/api/v1/matches/" in first.json()["paths"]
    with mock.patch.object(document, "SchemaGenerator", side_effect=AssertionError):
        again = client.get("/api/v1/schema/?lang=ru&x=1", headers={"Accept-Language": "ru"})
        packed = client.get("/api/v1/schema/", headers={"Accept-Encoding": "gzip"})
    assert again.content == gzip.decompress(packed.content) == first.content
