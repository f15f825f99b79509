from xml.etree.ElementTree import fromstring

import pytest

SVG = "{http://www.w3.org/2000/svg}"


def words(picture):
    return sorted(text.text for text in fromstring(picture).iter(f"{SVG}text"))


@pytest.mark.parametrize(
    ("text", "label", "boxes", "expected"),
    [
        ("Of 12 kids, 7 are girls. How many are boys?", "12 - 7", 2, "12|7|?"),
        ("Ann has 9 figs. Bo has 4 more than Ann. How many has Bo?", "9 + 4", 3, "4|9|?|Ann|Bo"),
        ("Ann has 9 figs. Bo has 4. How many more has Ann than Bo?", "9 - 4", 4, "4|9|?|Ann|Bo"),
        ("There are 3 bags of 7 figs. How many figs are there?", "3 * 7", 3, "3 bags|7|7|7|?"),
        ("What is 2/3 of £18?", "[2/3] * 18", 3, "1/3|1/3|1/3|?|£18"),
        ("Ann and Bo share £60 in the ratio 2 : 3. How much does Bo get?", "60 / (2 + 3) * 3", 5, "?|Ann|Bo|£60"),
        ("How long is it from 7:45 to 8:20?", "until(@7:45, @8:20)", 0, "15 minutes|20 minutes|7:45|8:00|8:20"),
    ],
)
def test_each_shape_shows_what_is_given_and_not_the_answer(solved, text, label, boxes, expected):
    picture = solved(text, label).illustrated().picture
    assert words(picture) == expected.split("|")
    assert len(list(fromstring(picture).iter(f"{SVG}rect"))) == boxes + 1


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("A room is 4 m by 3 m. Find its area.", "4 * 3"),
        ("It is 3 degrees and gets 8 degrees colder. What is the temperature?", "3 - 8"),
        ("Pia is 7 cm taller than Al. Rafi is 4 cm shorter than Al. How much taller is Pia than Rafi?", "7 + 4"),
        ("Three times a number, plus 5, is 26. Find the number.", "3 * x + 5 = 26"),
    ],
)
def test_there_is_none_where_no_shape_fits(solved, text, label):
    assert solved(text, label).illustrated().picture is None


def test_a_tiny_part_has_room_for_its_number(solved):
    picture = solved("Of 9,000 seats, 12 are broken. How many are not?", "9000 - 12").illustrated().picture
    assert min(float(box.get("width")) for box in fromstring(picture).iter(f"{SVG}rect")) > 25
