"""The parts of the installed app, as the server gives them."""

import struct

from tests.harness.players import pages


def test_the_manifest_speaks_the_visitors_language_and_its_icons_are_as_stated(client, db):
    manifest = client.get("/manifest.webmanifest", headers={"Accept-Language": "ru"}).json()
    assert (manifest["name"], manifest["display"]) == ("Играем вместе", "standalone")
    for icon in manifest["icons"]:
        size = struct.unpack(">II", client.get(icon["src"]).getvalue()[16:24])
        assert "{}x{}".format(*size) == icon["sizes"]


def test_the_offline_page_that_a_browser_keeps_holds_nothing_of_the_players(north, client):
    assert pages(north).get("/offline/").content == client.get("/offline/").content
