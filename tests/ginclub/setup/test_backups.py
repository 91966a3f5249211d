import io
import re
from dataclasses import replace

import pyrage
import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from ginclub.accounts.models import Player
from ginclub.models import Key
from ginclub.notices.models import Notice
from ginclub.operations.backups import bucket as buckets
from ginclub.operations.backups import encryption, history, offsite
from ginclub.operations.backups.bucket import Bucket, advice_on
from ginclub.operations.checkup.club import check_offsite
from ginclub.setup.models import Change
from ginclub.state.config import choose, config
from tests.harness.programs import free_port
from tests.harness.web_service import WebService

pytestmark = pytest.mark.django_db(transaction=True)
DAY = 86400


@pytest.fixture(autouse=True)
def _public_and_impatient(settings, monkeypatch):
    settings.GINCLUB_URL = "https://gin.example.org"
    monkeypatch.setattr(buckets, "RETRIES", 0)
    monkeypatch.setattr("ginclub.setup.actions.wake", lambda name: None)


@pytest.fixture
def key(db):
    secret, public = encryption.new_key()
    choose({"GINCLUB_BACKUP_KEY": public})
    return secret


@pytest.fixture
def bucket(s3):
    return s3.new_bucket()


def typed(bucket, **changes):
    return vars(bucket) | {"days_kept": 2} | changes


def offsite_state():
    return check_offsite().state


def restore(source, key):
    call_command("restore", source, key=key, stdout=io.StringIO())


def test_the_key_is_shown_once_and_used_only_once_it_is_saved(browser):
    def new_key():
        return re.search(r"AGE-SECRET-KEY-1\w+", browser.post("/setup/backups/key/").text)[0]

    lost, key = new_key(), new_key()
    assert browser.post("/setup/backups/key/saved/", {"ending": lost}).status_code == 400
    slip = key[:20] + key[21:]
    assert "has a slip" in browser.post("/setup/backups/key/saved/", {"ending": slip}).text
    assert browser.get("/setup/backups/key/").url == "/setup/backups/key/saved/"
    assert browser.post("/setup/backups/download/").status_code == 409
    page = browser.post("/setup/backups/key/saved/", {"ending": key[-6:].lower()}, follow=True)
    stored = [page.text, *Key.objects.values_list("value", flat=True), dict(browser.session)]
    assert key[16:-6] not in str(stored)

    assert offsite_state() == "fault"
    file = browser.post("/setup/backups/download/").getvalue()
    plain = pyrage.decrypt(file, [pyrage.x25519.Identity.from_str(key)])
    assert plain.startswith(b"Gin Club backup")
    assert offsite_state() == "ok"
    assert [change.kind for change in Change.objects.all()] == ["download", "key"]

    browser.post("/setup/backups/key/saved/", {"ending": new_key()})
    assert offsite_state() == "fault"  # the copy opens only with a key that is lost


@pytest.mark.both_databases
def test_the_club_comes_back_from_the_bucket_and_the_key_alone(
    browser, bucket, key, tmp_path, move_house, capsys
):
    choose({"GINCLUB_NAME": "Ours"})
    as_pasted = typed(bucket, endpoint=f"{bucket.endpoint}/{bucket.name}/", folder="/gin/")
    page = browser.post("/setup/backups/bucket/", as_pasted, follow=True)
    assert "it is whole" in page.text
    assert offsite_state() == "ok"
    bucket = replace(bucket, folder="gin")
    assert offsite.chosen_bucket() == bucket
    for path in ("/setup/", "/setup/backups/", "/setup/backups/bucket/"):
        assert not re.search("very(/|%2F)secret", browser.get(path).text)
    [name], whole = bucket.names(), io.BytesIO()
    bucket.download(name, whole)
    move_house()

    def refused(source, key, why):
        with pytest.raises(CommandError, match=why):
            restore(source, key)
        assert not connection.introspection.table_names()

    refused(bucket.url, encryption.new_key()[0], "does not open")
    refused(bucket.url, key[:-1], "mistyped")
    refused(bucket.url, "kye.txt", "file does not exist")
    refused(bucket.url, "", "Add --key")
    refused(replace(bucket, folder="").url, key, "one of its folders.*: gin")
    refused(replace(bucket, endpoint="http://127.0.0.1 :9").url, key, "not a web address")
    refused(replace(bucket, endpoint=f"127.0.0.1:{free_port()} ").url, key, "cannot be reached")
    refused(replace(bucket, folder="empty").url, key, "no backup in")
    refused(replace(bucket, name="missing").url, key, "no bucket of that name")
    refused(replace(bucket, folder="gin/missing.age").url, key, "NoSuchKey")
    good = whole.getvalue()
    flipped = good[:-99] + bytes([good[-99] ^ 1]) + good[-98:]
    for damaged in (good[:-1], good[:300], good[:25], flipped, good + b"x"):
        (tmp_path / "damaged").write_bytes(damaged)
        refused(tmp_path / "damaged", key, "damaged")
    bucket.upload("2999-01-01-000000-x.ginclub.age", io.BytesIO(b"Gin Club backup, format 1\n"))
    refused(bucket.url, key, "not encrypted")
    assert f"before the newest is 's3://{bucket.name}/gin/{name}?" in capsys.readouterr().err
    bucket.delete("2999-01-01-000000-x.ginclub.age")

    move_house(migrated=True)
    restore(bucket.url, f"{key[:40].lower()} \n{key[40:].replace('0', 'O')}")
    config.expire()
    assert Player.objects.get().is_owner
    assert (config.GINCLUB_NAME, offsite.chosen_bucket()) == ("Ours", bucket)

    move_house(migrated=True)
    (tmp_path / "key.txt").write_text(f"# made by age-keygen\n{key}\n")
    restore(replace(bucket, folder=f"gin/{name}").url, str(tmp_path / "key.txt"))
    assert Player.objects.exists()


def test_a_copy_goes_each_night_and_a_set_number_of_days_is_kept(clock, owner, bucket, key):
    others = ["2020-01-01-030000-another.ginclub.age", "notes.txt"]
    for name in others:
        bucket.upload(name, io.BytesIO(b"not ours"))
    choose({"GINCLUB_BACKUP_URL": bucket.url, "GINCLUB_BACKUPS_KEPT": "2"})
    for _ in range(3):
        clock.run(seconds=DAY - 7200)
        offsite.send_copy_if_due()
        clock.run(seconds=7200)
        offsite.send_copy_if_due()
    assert [name[:15] for name in bucket.names()[1:-1]] == ["2027-01-06-1000", "2027-01-07-1000"]
    offsite.send_copy(bucket)
    first, *ours, last = bucket.names()
    assert [name[:15] for name in ours] == ["2027-01-06-1000", "2027-01-07-1200"]
    assert [first, last] == others
    clock.run(seconds=2 * DAY)
    assert offsite_state() == "fault"


def test_a_copy_that_reads_back_wrong_is_a_failure_and_replaces_none(
    clock, owner, bucket, key, monkeypatch
):
    choose({"GINCLUB_BACKUP_URL": bucket.url, "GINCLUB_BACKUPS_KEPT": "1"})
    offsite.send_copy_if_due()
    good, upload, made_at = bucket.names(), Bucket.upload, history.last_backup()
    with monkeypatch.context() as patch:
        cut_short = lambda self, name, file: upload(self, name, io.BytesIO(file.read()[:-9]))  # noqa: E731
        patch.setattr(Bucket, "upload", cut_short)
        for wait in (DAY, 3600, 3600):
            clock.run(seconds=wait)
            offsite.send_copy_if_due()
    assert bucket.names() == good
    assert history.last_backup() == made_at
    assert offsite_state() == "fault"
    [mail] = Notice.objects.all()
    assert mail.facts["address"] == owner.email
    assert "read back" in mail.facts["lines"][0]
    clock.run(seconds=3600)
    offsite.send_copy_if_due()
    assert bucket.names() != good
    assert offsite_state() == "ok"


def test_a_copy_that_fails_by_hand_is_a_fault_too(browser, bucket, key):
    browser.post("/setup/backups/bucket/", typed(bucket))
    choose({"GINCLUB_BACKUP_URL": replace(bucket, name="missing").url})
    assert (browser.post("/setup/backups/").status_code, offsite_state()) == (409, "fault")


def test_a_bucket_that_does_not_work_is_explained_and_not_kept(browser, bucket, key):
    slips = {
        "no bucket of that name": {"name": "missing"},
        "cannot be reached": {"endpoint": f"http://127.0.0.1:{free_port()}"},
        "only Latin letters": {"folder": "../up"},
        "not a web address": {"endpoint": "ftp://127.0.0.1"},
    }
    for advice, slip in slips.items():
        page = browser.post("/setup/backups/bucket/", typed(bucket, **slip))
        assert page.status_code >= 400
        assert advice in page.text
    assert offsite.chosen_bucket() is None


@pytest.mark.parametrize(
    ("code", "advice"),
    [("SignatureDoesNotMatch", "does not fit the key ID"), ("AccessDenied", "refuses this key")],
)
def test_a_storages_refusal_is_explained_without_the_request_that_it_quotes(db, code, advice):
    class Refusing(WebService):
        def answer(self, request, body):
            said = f"<Error><Code>{code}</Code><AWSAccessKeyId>KEYID</AWSAccessKeyId></Error>"
            return 403, {}, said.encode()

    with Refusing() as storage:
        handler = storage.server.RequestHandlerClass
        handler.do_PUT = handler.do_POST
        bucket = Bucket(name="b", endpoint=f"http://{storage.host}", key_id="KEYID", secret="s")
        with pytest.raises(CommandError, match=advice) as refused:
            bucket.probe()
    assert "KEYID" not in str(refused.value)


def test_a_saved_secret_goes_only_to_its_own_storage(browser, bucket, key):
    browser.post("/setup/backups/bucket/", typed(bucket))
    browser.post("/setup/backups/bucket/", typed(bucket, secret="", days_kept=30))
    assert (offsite.chosen_bucket(), config.GINCLUB_BACKUPS_KEPT) == (bucket, 30)
    moved = typed(bucket, secret="", endpoint=f"http://127.0.0.1:{free_port()}")
    assert "enter this again" in browser.post("/setup/backups/bucket/", moved).text
    assert browser.post("/setup/backups/").status_code == 302
    browser.post("/setup/backups/", {"off": ""})
    assert offsite.chosen_bucket() is None


def test_a_bucket_that_a_variable_names_stays(browser, bucket, key, fix):
    fix("GINCLUB_BACKUP_URL", GINCLUB_BACKUP_URL=bucket.url)
    page = browser.get("/setup/backups/bucket/").text
    assert "Fixed on the server by GINCLUB_BACKUP_URL" in page
    assert bucket.secret not in page
    assert browser.post("/setup/backups/bucket/", typed(bucket, name="other")).status_code == 302
    assert (offsite.chosen_bucket(), len(bucket.names())) == (bucket, 1)


def test_whoever_carries_a_backup_off_by_themselves_says_so(owner, tmp_path):
    call_command("backup", tmp_path / "club", stdout=io.StringIO())
    assert offsite_state() == "fault"
    call_command("backup", tmp_path / "club", offsite=True, stdout=io.StringIO())
    assert offsite_state() == "ok"


def test_a_web_site_in_place_of_a_storage_is_a_wrong_endpoint():
    assert "Check the endpoint" in advice_on("404 Not Found: <!DOCTYPE html>")
