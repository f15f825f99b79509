import pytest

from wordsums.text import read


@pytest.mark.parametrize(
    ("words", "clock", "is_24_hour"),
    [
        ("half past 3", "3:30", False),
        ("a quarter to five", "4:45", False),
        ("quarter to one", "12:45", False),
        ("twenty past 4", "4:20", False),
        ("twenty-five to eight", "7:35", False),
        ("ten minutes to noon", "11:50", True),
        ("twenty past 4 in the evening", "16:20", True),
        ("quarter to twelve at night", "23:45", True),
        ("quarter to twelve in the morning", "11:45", True),
        ("six o'clock", "6:00", False),
        ("seven thirty", "7:30", False),
        ("six forty-five pm", "18:45", True),
        ("7 in the morning", "7:00", True),
        ("noon", "12:00", True),
        ("12 midnight", "0:00", True),
        ("12:15 a.m.", "0:15", True),
        ("12:30", "12:30", False),
        ("7.45pm", "19:45", True),
        ("9.30", "9:30", False),
        ("09:30", "9:30", True),
        ("0930 hours", "9:30", True),
        ("1430 h", "14:30", True),
        ("14h30", "14:30", True),
        ("00:20", "0:20", True),
    ],
)
def test_a_time_is_one_quantity(words, clock, is_24_hour):
    (time,) = read(f"The bus leaves at {words}, and is late. What time does it arrive?").quantities
    hours, minutes = map(int, clock.split(":"))
    assert (time.kind, time.value, time.is_24_hour) == ("time", hours * 60 + minutes, is_24_hour)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("It is open from 9 to 11 am.", [540, 660]),
        ("He leaves at 7 and is back at 11:30.", [420, 690]),
        ("At 10:30 the ratio is 3:10.", [630]),
        ("Simplify 12:15.", []),
        ("Complete 2:10 = 1:?", []),
        ("Share £40 between them as 3:17.", []),
        ("It is built at 1:12 scale.", []),
        ("A bulb lasts 1500 hours and sells at 2.50 each. How long do 2 last?", []),
        ("He sold 12 in the morning.", []),
        ("It takes from five to ten minutes. How long is that?", []),
        ("It rose from 1.25 to 1.50 metres. How long is it?", []),
    ],
)
def test_the_words_around_tell_a_time_from_an_amount(text, minutes):
    assert [q.value for q in read(text).quantities if q.kind == "time"] == minutes
