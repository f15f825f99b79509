import pytest

from wordsums.text.decimal_commas import from_european, with_decimal_points


@pytest.mark.parametrize(
    ("text", "european", "cautious"),
    [
        ("4,5 kg", "4.5 kg", "4.5 kg"),
        ("0,125", "0.125", "0.125"),
        ("1.200,50", "1200.50", "1200.50"),
        ("1,200", "1.200", "1,200"),
        ("1.200", "1200", "1.200"),
        ("5,12,19", "5,12,19", "5,12,19"),
    ],
)
def test_european_numbers_are_respelt(text, european, cautious):
    assert (from_european(text), with_decimal_points(text)) == (european, cautious)
