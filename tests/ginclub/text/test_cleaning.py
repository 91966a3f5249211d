from unittest import mock

import pytest

from ginclub.errors import Malformed
from ginclub.text.cleaning import clean_words

ACUTE = "\N{COMBINING ACUTE ACCENT}"


@pytest.mark.parametrize(("accents", "code"), [(120_000, "text_too_long"), (15_000, "bad_text")])
def test_piled_accents_are_refused_before_they_are_normalised(accents, code):
    with mock.patch("unicodedata.normalize") as normalize, pytest.raises(Malformed) as refusal:
        clean_words("a" + ACUTE * accents, most=4000)
    assert (refusal.value.code, normalize.called) == (code, False)


def test_the_limit_counts_letters_however_they_were_composed():
    assert clean_words(f" e{ACUTE}" * 3 + " " * 99, most=5) == "é é é"
