import json
import re

import pytest

from games.review.checking.files import DEEPEST
from tests.games.review.samples import played_record

RECORD = played_record(target=1)
LINE = json.dumps(RECORD, ensure_ascii=False)
INDENTED = json.dumps(RECORD, ensure_ascii=False, indent="\t")
LAYOUTS = {
    "a line": (LINE, 1),
    "indented": (f"\n{INDENTED}\n", 1),
    "lines, with blank ones": (f"\n{LINE}\n \t\n\n{LINE}\n\n", 2),
    "joined with no line end": (LINE + LINE, 2),
    "joined, each with its BOM": (f"{LINE}\n\ufeff{LINE}\n", 2),
    "indented twice": (f"{INDENTED}\n{INDENTED}\n", 2),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_however_a_file_was_saved_the_output_is_the_same(replay, layout, encoding):
    text, count = LAYOUTS[layout]
    plain = replay(f"{LINE}\n" * count)
    assert plain.status == 0
    for line_end in ("\n", "\r\n", "\r"):
        assert replay(text.replace("\n", line_end).encode(encoding)) == plain


@pytest.mark.parametrize(
    "spell",
    [
        str.upper,
        str.lower,
        lambda card: card.replace("T", "10"),
        lambda card: card[0].replace("T", "10") + "♠♥♦♣"["shdc".index(card[1])],
    ],
)
def test_cards_may_be_spelled_as_people_write_them(replay, spell):
    respelled = re.sub(r'"([2-9TJQKA][shdc])"', lambda card: f'"{spell(card[1])}"', LINE)
    assert respelled != LINE
    assert replay(respelled) == replay(LINE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LINE[:-2], "The JSON is cut short after"),
        (INDENTED.replace('"target": 1', '"target": 1,'), "breaks after “"),
        ("hand,points\n1,4\n", "This is not JSON"),
        (LINE.encode("cp1251"), "This is not text in UTF-8 or UTF-16"),
        (b"PK\3\4\x14\0\0\0\x08\0\xff\xfe", "This is not text in UTF-8 or UTF-16"),
        ('{"format": ' + "9" * 5000 + "}", "thousands of digits"),
        (f"[{LINE},\n{LINE}]", "This is a list"),
        ('{"format": "1", "entries": []}', 'is of format "1"'),
        ('{"format": 2, "entries": []}', "This release reads format 1"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_once_with_its_cause(replay, content, cause):
    run = replay(content, "--json")
    [line] = run.lines
    assert (run.status, line["error"]["entry"]) == (1, None)
    assert cause in line["error"]["message"]


def test_nesting_is_allowed_up_to_its_limit(replay):
    def nested(depth):
        return '{"entries": [], "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}\n"

    assert replay(nested(DEEPEST) + nested(DEEPEST + 1), "--json").codes == [None, "too_deep"]
