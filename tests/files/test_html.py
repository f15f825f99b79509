import pytest

from wordsums.files.banks.html import from_html


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>One</p><p>T<b>w</b>o<br>three</p>", "One\nTwo\nthree"),
        ('<p title="a > b">Is 3 &lt; 4, and 5 > 2?</p>', "Is 3 < 4, and 5 > 2?"),
        ("Is 3 < 4? It costs &pound;2 at B&Q today.", "Is 3 < 4? It costs £2 at B&Q today."),
        ("<!--[if gte mso 9]><xml>12</xml><![endif]-->5 figs<style>p > b {top: 7px}</style>", "5 figs"),
        ('4<sup style="color: red">2</sup> and <sup>1</sup>/<sub>2</sub>', "4^2 and 1/2"),
        ("<svg><text>9</text></svg> How many?", "[image] How many?"),
        ("<table><tr><td>1</td><td>2</td></tr></table>", "1 | 2"),
        ("<span>" * 3000 + "deep", "deep"),
    ],
    ids=range(8),
)
def test_html_becomes_the_text_that_a_pupil_sees(html, text):
    assert from_html(html) == text
