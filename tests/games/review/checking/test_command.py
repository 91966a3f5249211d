import json
import re

import pytest

from games.review.checking import terminal
from tests.cases import FOLDER, cases
from tests.games.review.samples import played_record


def test_every_sound_case_prints_its_line(replay):
    run = replay((FOLDER / "records.jsonl").read_bytes(), "--json")
    assert (run.status, run.lines) == (0, [case["expected"] for case in cases("records")])


def test_every_refused_case_names_its_entry(replay):
    run = replay((FOLDER / "refused.jsonl").read_bytes(), "--json")
    assert run.status == 1
    errors = [line["error"] for line in run.lines]
    assert [e["entry"] for e in errors] == [case["refused_entry"] for case in cases("refused")]
    assert all(error["code"] and error["message"] for error in errors)


def test_every_case_has_a_readable_form_in_russian(replay):
    both = (FOLDER / "records.jsonl").read_bytes() + (FOLDER / "refused.jsonl").read_bytes()
    out = replay(both, "--language=RU").out
    assert len(re.findall("^Запись", out, re.M)) == len(cases("records") + cases("refused"))
    assert not re.search("[a-z]{3}", out)


def last_numbers(out, label):
    [row] = [line for line in out.splitlines() if line.startswith(label)]
    return [int(number) for number in re.findall(r"\d+", row)]


@pytest.mark.parametrize(("variant", "columns"), [("classic", 1), ("hollywood", 3)])
def test_the_sheet_has_a_column_for_each_game(replay, variant, columns):
    record = played_record(variant=variant, target=50)
    out, [line] = replay(record).out, replay(record, "--json").lines
    assert len(line["games"]) == columns
    assert last_numbers(out, "Hand points") == [n for g in line["games"] for n in g["points"]]
    assert last_numbers(out, "Total") == [n for g in line["games"] for n in g["totals"]]
    assert f"{['Анна', 'south'][line['winner']]} wins the match." in out
    assert record["fair_deal"]["commitment"] in out


@pytest.mark.parametrize(
    ("kept", "action", "sentence"),
    [
        (5, "resign", "wins the match: {} resigns."),
        (1, "timeout", "The match was called off"),
    ],
)
def test_the_sheet_says_how_a_match_was_cut_short(replay, kept, action, sentence):
    record = played_record(target=1)
    seat = record["entries"][kept]["seat"]
    record["entries"][kept:] = [{"action": action, "seat": seat}]
    assert sentence.format(record["players"][seat]["name"]) in replay(record).out


def test_an_altered_deck_is_refused_at_its_entry(replay):
    record = played_record(target=100)
    number = [n for n, entry in enumerate(record["entries"]) if "deck" in entry][1]
    deck = record["entries"][number]["deck"]
    deck[50], deck[51] = deck[51], deck[50]  # cards that are never drawn
    run = replay(record)
    assert run.status == 1
    assert f"refused at entry {number}. This is not the deal" in run.out
    assert replay(record, "--json").lines[0]["error"]["entry"] == number


def test_a_name_cannot_drive_the_terminal(replay):
    record = played_record(target=1) | {"players": [{"name": "\x1b[2J\u202ea\nb\ud800"}, {}]}
    assert replay(record).out.startswith("Record 1: ?[2J?a b? — Seat 1\n")


def test_a_missing_or_empty_file_is_named(replay):
    assert "There is no file" in replay(None).err
    assert replay(None, "--json").codes == ["unreadable_file"]
    run = replay("\ufeff \r\n")
    assert (run.status, run.out, run.err) == (1, "", "The file is empty.\n")


@pytest.mark.parametrize(
    ("locale", "language"), [("ru_RU:en", "ru"), ("en_GB.UTF-8", "en"), ("C.UTF-8", "club's")]
)
def test_the_language_is_the_locales_or_else_the_clubs(monkeypatch, settings, locale, language):
    monkeypatch.setenv("LANGUAGE", locale)
    settings.LANGUAGE_CODE = "club's"
    assert terminal.language() == language


def test_several_hands_are_listed_by_number_in_the_order_of_ending(replay):
    record = played_record(target=100, hands_at_once=5)
    out, [line] = replay(record).out, replay(record, "--json").lines
    numbers = [int(number) for number in re.findall(r"^ ?(\d+)\. ", out, re.M)]
    assert numbers == [hand["number"] for hand in line["hands"]] != sorted(numbers)
    assert "Classic gin to 100, 5 hands at once" in out


def test_the_format_may_be_written_as_a_decimal(replay):
    record = played_record(target=1)
    assert replay(record | {"format": 1.0}) == replay(record)


def test_a_refusal_does_not_stop_the_records_after_it(replay):
    sound = json.dumps(cases("records")[0])
    run = replay("\n".join([sound[:-9], sound, "[]", f"{sound} x", sound]), "--json")
    assert (run.status, run.codes) == (1, ["bad_json", None, "not_an_object", "bad_json", None])
