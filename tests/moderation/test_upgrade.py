"""The first release's cases and notice preferences, after the migrations."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.harness.club import Club
from tests.promises import RELEASES

STORED = """
CREATE TEMP VIEW m AS SELECT id, host_id AS host, guest_id AS guest FROM games_match LIMIT 1;
INSERT OR REPLACE INTO notices_preferences (player_id, no_mail, no_push)
  SELECT host, '["kudos"]', '["turn"]' FROM m;
INSERT INTO moderation_complaint (id, match_id, reporter_id, accused_id, decided_by_id, reason,
    text, evidence, filed_at, due_at, status, answer, kudos_revoked)
  SELECT status, id, host, guest, host, 'rudeness', '', '{"words": []}', '2020-01-01 10:00:00',
    '2020-01-01 14:00:00', status, '', status = 'upheld'
  FROM m, (SELECT 'open' AS status UNION SELECT 'upheld');
INSERT INTO moderation_sanction (id, complaint_id, player_id, kind, category, imposed_at)
  SELECT 's', 'upheld', guest, 'warning', 'rudeness', '2020-01-01 11:00:00' FROM m;
INSERT INTO moderation_appeal (id, sanction_id, text, filed_at, status, answer)
  VALUES ('a', 's', 'No', '2020-01-02 10:00:00', 'open', '');
DELETE FROM talk_remark;
INSERT INTO talk_remark (match_id, speaker_id, text, phrase, at, delivered, seen, hidden)
  SELECT id, guest, 'Later', '', '2020-01-01 10:30:00', 1, 0, 0 FROM m;
INSERT INTO afterword_kudos (match_id, giver_id, receiver_id, pair, text, phrase, at,
    carries_points, delivered, seen, hidden, revoked)
  SELECT id, guest, host, '', 'Earlier', '', '2020-01-01 09:00:00', 1, 1, 1, 1, 1 FROM m;
"""
READ = """
import json
from ginclub.operations.upgrade import prepare_data
prepare_data()
from ginclub.notices.preferences import preferences_of
from moderation.models import Appeal, Complaint
appeal, waiting = Appeal.objects.get(pk="a"), Complaint.objects.get(pk="open")
sanction = appeal.sanction
print(json.dumps({
    "off": preferences_of(waiting.reporter).switched_off,
    "words": waiting.evidence["words"],
    "times": [appeal.due_at, appeal.next_alert_at, sanction.player.warned_at],
    "sanction": [sanction.imposed_by == waiting.reporter, sanction.cost_points],
}, default=lambda moment: f"{moment:%d %H}"))
"""


@pytest.mark.once
@pytest.mark.slow
def test_stored_cases_and_preferences_keep_their_meaning(tmp_path):
    shutil.unpack_archive(RELEASES[0] / "data.zip", tmp_path / "data")
    with closing(sqlite3.connect(tmp_path / "data" / "club.sqlite3")) as database:
        database.executescript(STORED)
    assert json.loads(Club(tmp_path).shell(READ).splitlines()[-1]) == {
        "off": {"mail": ["kudos"], "push": ["turn"]},
        "words": [{"by": "accused", "kind": "talk", "text": "Later", "at": "2020-01-01T10:30:00Z"}],
        "times": ["05 10", "05 10", "01 11"],
        "sanction": [True, True],
    }
