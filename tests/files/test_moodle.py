import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsums import FileError
from wordsums.files.banks.gift import parse_gift
from wordsums.files.banks.moodle_xml import parse_moodle_xml
from wordsums.files.banks.reading import Item, format_gift, format_moodle_xml, read_bank, write_bank

ROUND_TRIPS = [
    lambda items: list(parse_gift(format_gift(items))),
    lambda items: list(parse_moodle_xml(format_moodle_xml(items).encode())),
]
ITEMS = [
    Item("Share 3 pies among 4.", "3/4", equation="x = 3 / 4", steps=("3 / 4 = 0.75",), name="A1", category="T/A"),
    Item("// <b>{a}</b> & ~ = # :: \\neq ]]>\n\n0\n\nend", "$1,200.50", name="x::y", category="T/A"),
    Item("A third?", "1/3"),
    Item("Near?", "2.67", tolerance=Fraction("0.005")),
    Item("Nothing?", "0", other_keys=("1",)),
    Item("Left?", "7 r 2", other_keys=("7*2", "%50%x")),
    Item("Arrow?", "a -> b"),
    Item("Pick.", "B", options=("<36>", "39 = 40 - 1", "[html]x")),
    Item("Pick.", "39", options=("36", "39")),
    Item("Both.", "A, B", options=("1/2", "0.5")),
]


@pytest.mark.parametrize("name", ["bank.gift", "bank.txt", "bank.xml"])
def test_what_is_written_reads_back_unchanged(tmp_path, name):
    write_bank(ITEMS, tmp_path / name)
    assert read_bank(tmp_path / name) == ITEMS


LINE = st.lists(st.sampled_from([*"~=#{}:\\n<>&*%[]/ab1 é", "####", "[html]", "&lt;"]), max_size=8).map("".join)
FILLED = LINE.map(str.strip).filter(bool)


@pytest.mark.parametrize("round_trip", ROUND_TRIPS)
@given(text=FILLED, key=FILLED, name=LINE.map(str.strip), steps=st.lists(FILLED, max_size=2))
def test_any_text_survives(round_trip, text, key, name, steps):
    items = [Item(f"{text}\n{text}", key, name=name, steps=tuple(steps)), Item("Q", "B", options=(text, key))]
    assert round_trip(items) == items


@pytest.mark.parametrize(
    ("key", "marked"),
    [
        ("3/4", "0.75:0"),
        ("3 1/2 cups", "3.5:0"),
        ("$1,200", "1200:0"),
        ("25%", "25:0"),
        ("-4", "-4:0"),
        ("0", "0:0"),
        ("2/3", "0.666667:0.005"),
        ("about 2.67", "2.67:0.005"),
    ],
)
def test_moodle_is_given_only_plain_numbers(key, marked):
    assert f"{{#\n\t={marked}\n" in format_gift([Item("Q", key)])
    value, tolerance = marked.split(":")
    assert re.search(rf"<text>{value}</text>\s*<tolerance>{tolerance}<", format_moodle_xml([Item("Q", key)]))


def test_a_key_changed_in_moodle_wins_over_the_feedback():
    (item,) = parse_gift(format_gift([Item("Q", "3/4")]).replace("=0.75", "=0.5"))
    assert item.key == "0.5"


def test_an_item_without_a_key_is_not_written():
    with pytest.raises(FileError, match="no key"):
        format_gift([Item("Q")])


GIFT = r"""// a comment
$CATEGORY: $course$/top/Sums

::One::[html]<p>Is 3 &lt; 4<sup>2</sup>\: how many?</p>{#=%50%39:2#near =%100%39:0.5# ~#no ####well}

Range? {#38..40}

The total is {=12 =twelve =%50%dozen} eggs.

Pick. {~36#no ~%50%40 =39}

Only a description.

Trap? {#3/4}

<img src\="a.png"> How many? {#4}

True? {T}

Any? {#*}

Open? {#4

"""


def test_gift_as_people_write_it():
    one, span, gap, pick, trap, picture, true, star, broken = parse_gift(GIFT.replace("\n", "\r\n"))
    assert one == Item("Is 3 < 4^2: how many?", "39", tolerance=0.5, name="One", category="$course$/top/Sums")
    assert (one.place, span.key, span.tolerance) == ("line 4", "39", 1)
    assert (gap.text, gap.key, gap.other_keys) == ("The total is _____ eggs.", "12", ("twelve",))
    assert (pick.options, pick.key) == (("36", "40", "39"), "C")
    assert trap.key == "3/4"
    assert "every response" in trap.warning
    assert picture.text == "[image] How many?"
    assert "truefalse" in true.fault
    assert "every response" in star.fault
    assert "braces" in broken.fault


XML = b"""
<?xml version="1.0" encoding="UTF-8"?><quiz>
<question type="category"><category><text>Sums</text></category></question>
<question type="description"><questiontext><text>Hello</text></questiontext></question>
<question type="numerical"><name><text>N</text></name>
  <questiontext><text><![CDATA[<p dir="ltr">How&nbsp;far?<br></p>]]></text></questiontext>
  <answer fraction="0"><text>*</text></answer>
  <answer><text>1.5</text><fraction>1</fraction><tolerance>0.1</tolerance></answer>
  <units><unit><multiplier>100</multiplier><unit_name>cm</unit_name></unit>
  <unit><multiplier>1.0</multiplier><unit_name>m</unit_name></unit></units></question>
<question type="multichoice"><questiontext format="html"><text>Pick.</text></questiontext>
  <answer fraction="-25"><text>&lt;p&gt;3&lt;/p&gt;</text></answer><answer fraction="100"><text>4</text></answer>
</question>
<question type="cloze"><questiontext><text>How many? {1:NUMERICAL:=39:1#good~%50%40}</text></questiontext></question>
<question type="calculated"><questiontext><text>{a} + {b}?</text></questiontext></question>
</quiz>"""


def test_xml_as_moodle_exports_it():
    far, pick, cloze, calculated = parse_moodle_xml(XML)
    assert far == Item("How far?", "1.5 m", tolerance=Fraction("0.1"), name="N", category="Sums")
    assert (pick.options, pick.key) == (("3", "4"), "B")
    assert (cloze.text, cloze.key, cloze.tolerance) == ("How many?", "39", 1)
    assert "calculated" in calculated.fault


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b'<!DOCTYPE quiz [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><quiz>&b;</quiz>', "entities"),
        (b"<quiz><question>", "line 1"),
        (b"<html/>", "not Moodle XML"),
    ],
)
def test_bad_xml_is_refused_with_the_cause(source, cause):
    with pytest.raises(FileError, match=cause):
        list(parse_moodle_xml(source))


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.xml").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(FileError, match="200 MB"):
        read_bank(tmp_path / "big.xml")


def test_a_question_is_found_again_by_its_name_id_and_category():
    items = read_bank(Path(__file__).parent / "examples" / "moodle-export.xml")
    assert items[5].label == "question 6 (Change v2 (resit); ID ID7; Year 4/Money)"
    assert next(parse_gift("// [id:Y4-1]\n::Buns::How many? {#4}")).label == "line 2 (Buns; ID Y4-1)"
