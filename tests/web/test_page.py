import os
import shutil
from dataclasses import replace
from fractions import Fraction

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

from wordsums.classroom.worksheet import read_worksheet
from wordsums.expression import Answer
from wordsums.files.banks.reading import read_bank
from wordsums.solving.solution import Alternative, Vote
from wordsums.web import create_app

BUNS = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("needs Chromium on the PATH: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A phone's screen. A script error or a breach of the content policy fails the test."""
    page = browser.new_page(viewport={"width": 360, "height": 740})
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def solve(page, text):
    page.get_by_label("Type or paste a problem").fill(text)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".story")).to_have_text(text)


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value


def save_again(path, text):
    later = path.stat().st_mtime + 60
    path.write_text(text)
    os.utime(path, (later, later))


def test_solving(page, address, solver):
    page.goto(address)
    solve(page, solver.teach(f"🥐🥐 <script>document.write()</script> She is 30. {BUNS}", "4 * 12 - 9"))
    expect(page.locator("mark:not(.unused)")).to_have_text(["4", "12", "9"])
    expect(page.locator("mark.unused")).to_have_text(["30"])
    expect(page.locator(".outcome.solved")).to_contain_text("39 buns")
    expect(page.locator("#solution ol li")).to_contain_text(
        ["4 × 12 = 48 buns", "48 − 9 = 39 buns", "39 buns are left."]
    )
    sure = page.locator(".outcome").evaluate("box => getComputedStyle(box).borderStyle")

    other = Alternative(Answer.of(Fraction(57)), "x = 4 * 12 + 9", 0.3)
    votes = (
        Vote(BUNS, "original", Answer.of(Fraction(39)), "x = 4 * 12 - 9", 1, True),
        Vote(BUNS, "names", None, None, 0, False),
    )
    solve(page, solver.teach(BUNS, "4 * 12 - 9", "unsure", alternatives=(other,), votes=votes))
    for words in ("Not sure", "Best guess: 39 buns?", "41 in 100", "x = 4 × 12 + 9 gives 57", "1 of 2 wordings"):
        expect(page.locator("#solution")).to_contain_text(words)
    assert page.locator(".outcome").evaluate("box => getComputedStyle(box).borderStyle") != sure

    part = replace(solver.solutions[BUNS], question="How many?")
    solver.solutions["Two questions."] = replace(solver.solve(""), status="unsure", parts=(part, part))
    solve(page, "Two questions.")
    expect(page.locator(".outcome.unsure")).to_have_count(2)
    solve(page, "Hello.")
    expect(page.locator(".outcome")).to_contain_text("No answer")


def test_answers_that_are_no_number_and_parts_with_their_labels(page, address, solver):
    page.goto(address)
    film = solver.teach("A film starts at 6:45 pm and lasts 35 minutes. When does it end?", "clock(@18:45 + 35)")
    part = replace(solver.solutions[film], part_label="b", option="C")
    solver.solutions["Two questions."] = replace(solver.solve(""), status="solved", parts=(part,))
    solve(page, "Two questions.")
    expect(page.locator("#solution h2")).to_have_text("(b) When does it end?")
    expect(page.locator(".outcome .answer")).to_have_text("7:20 pm (option C)")
    picture = page.get_by_role("img", name="A number line that counts on from 6:45 pm")
    expect(picture).to_have_js_property("naturalWidth", 520)


def test_hints_open_one_at_a_time_and_hide_the_answer(page, address, solver):
    page.goto(address)
    page.get_by_label("Type or paste a problem").fill(solver.teach(BUNS, "4 * 12 - 9"))
    press(page, "Give hints first")
    hints = solver.solutions[BUNS].hints
    for count in range(1, len(hints)):
        expect(page.locator(".hints li")).to_have_text(list(hints[:count]))
        press(page, "Next hint")
    expect(page.get_by_role("button", name="Show the answer")).to_be_focused()
    assert "39" not in page.locator("#solution").inner_html()
    page.keyboard.press("Enter")
    expect(page.locator(".outcome.solved")).to_contain_text("39 buns")


def test_working_from_ones_own_equation(page, address):
    page.goto(address)
    page.get_by_text("Work from your own equation").click()
    page.get_by_label("Your equation", exact=True).fill("4 × 12 − 9")
    solve(page, BUNS)
    expect(page.locator(".outcome.solved")).to_contain_text("39 buns")
    expect(page.locator(".outcome.solved")).to_contain_text("From your equation")


def test_checking_a_bank(page, address, solver, bank):
    bank.write_text(bank.read_text() + "Wait <img src=x>.,3\n")
    page.goto(address)
    page.get_by_role("link", name="Check keys").press("Enter")
    page.get_by_label("Question bank", exact=True).set_input_files(bank)
    press(page, "Check the keys")
    expect(page.get_by_text("Checked 4 of 5")).to_be_visible()
    solver.gate.set()
    expect(page.locator("#verdicts li").first).to_contain_text("The key is 32, but we get 42")
    expect(page.locator("#verdicts")).to_contain_text("<img src=x>")
    download = downloaded(page, "Download the bank with verdicts")
    assert download.suggested_filename == "bank-checked.csv"
    assert b"disagrees" in download.path().read_bytes()

    page.get_by_label("Question bank", exact=True).set_input_files({"name": "b.xml", "mimeType": "", "buffer": b"<a"})
    press(page, "Check the keys")
    expect(page.locator("#check-form .failure")).to_contain_text("not well-formed")


def test_a_corrected_bank_is_checked_again(page, address, bank):
    page.goto(f"{address}#check")
    page.get_by_label("Question bank", exact=True).set_input_files(bank)
    press(page, "Check the keys")
    expect(page.locator("#verdicts h2")).to_contain_text("bank.csv")
    save_again(bank, bank.read_text().replace(",32", ",42"))
    press(page, "Check the keys")
    expect(page.locator("#check-form .failure")).to_contain_text("bank.csv has been changed or moved")
    page.get_by_label("Question bank", exact=True).set_input_files(bank)
    press(page, "Check the keys")
    expect(page.locator(".tally .disagrees strong")).to_have_text("0")


def test_sheets_and_rows_are_named_with_what_was_not_checked(page, address, bank, tmp_path):
    book = openpyxl.Workbook()
    for name in ("Week 1", "Old"):
        sheet = book.create_sheet(name)
        sheet.append(["Question", "Answer"])
        sheet.append([BUNS, 41])
    sheet.sheet_state = "hidden"
    book.save(tmp_path / "term.xlsx")
    page.goto(f"{address}#check")
    page.get_by_label("Question bank", exact=True).set_input_files(tmp_path / "term.xlsx")
    press(page, "Check the keys")
    expect(page.locator("#verdicts li")).to_contain_text("Week 1, row 2")
    expect(page.locator("#verdicts")).to_contain_text("Sheet Old: It is hidden. To check it, fill in the box “Sheet”.")
    expect(page.get_by_role("textbox", name="Sheet")).to_be_visible()


def test_pasted_questions_are_checked_with_large_text(page, address, bank):
    page.goto(f"{address}#check")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.get_by_role("radio", name="Paste them").check()
    page.get_by_role("textbox", name="Questions").fill(f"1. {BUNS}\nAnswer: 41")
    press(page, "Check the keys")
    expect(page.locator("#verdicts li")).to_contain_text("The key is 41")
    for tab in page.locator("nav a").all():
        tab.click()
        expect(tab).to_have_attribute("aria-current", "page")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def settle(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)


def make(page):
    press(page, "Make the worksheet")
    settle(page)


def problems(page):
    return page.locator("#sheet .body > p:first-child")


def swap(page, number):
    before = problems(page).all_text_contents()
    press(page, f"Swap problem {number}")
    expect(problems(page).nth(number - 1)).not_to_have_text(before[number - 1])
    after = problems(page).all_text_contents()
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 1
    return after


def money_sheet(page, address):
    page.goto(f"{address}#worksheet")
    page.get_by_role("combobox", name="Topic").select_option("money")
    page.get_by_role("spinbutton", name="Problems").fill("3")
    make(page)
    expect(problems(page)).to_have_count(3)
    return swap(page, 2)


def bank_sheet(page, address, bank):
    page.goto(f"{address}#worksheet")
    page.get_by_label("My question bank").check()
    page.get_by_label("Bank file").set_input_files(bank)
    page.get_by_role("spinbutton", name="Problems").fill("3")
    make(page)
    expect(page.locator("#to-confirm h2")).to_have_text("3 problems left out")
    page.get_by_text("Problems to confirm").click()
    return (page.locator("#to-confirm li", has_text=word) for word in ("figs", "pens", "cat"))


def test_making_swapping_and_printing_a_worksheet(page, address):
    texts = money_sheet(page, address)
    expect(page.get_by_role("button", name="Swap problem 2")).to_be_focused()
    page.get_by_label("Show the key").check()
    page.evaluate("() => { window.print = () => ['beforeprint', 'afterprint'].map(n => dispatchEvent(new Event(n))) }")
    for button, keys in (("Print the key", 6), ("Print pupils’ sheets", 0)):
        press(page, button)
        expect(page.locator("#paper .exercise")).to_have_count(6)
        expect(page.locator("#paper .result")).to_have_count(keys)
    corners = ["Version A, page 1", "Version A, page 2", "Version B, page 1"]
    expect(page.locator("#paper .version")).to_have_text(corners)
    page.emulate_media(media="print")
    expect(page.locator("main")).to_be_hidden()
    expect(page.locator("#paper")).to_be_visible()
    page.emulate_media(media="screen")

    page.get_by_label("File to download").select_option("gift")
    assert texts[1] in downloaded(page, "Download").path().read_text().replace("\\", "")


def test_the_printed_key_has_its_pictures(page, address):
    money_sheet(page, address)
    page.get_by_role("combobox", name="Topic").select_option("part-whole")
    make(page)
    page.get_by_label("Show the key").check()
    expect(page.locator("#sheet .picture").first).to_be_visible()
    page.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')) }")
    press(page, "Print the key")
    expect(page.locator("#paper .picture").first).to_have_js_property("complete", True)
    press(page, "Print pupils’ sheets")
    expect(page.locator("#paper .picture")).to_have_count(0)


def test_swaps_outlast_a_reload_a_new_title_and_a_failed_make(page, address):
    texts = money_sheet(page, address)
    page.reload()
    expect(problems(page)).to_have_text(texts)
    page.get_by_label("Title").fill("Friday")
    page.get_by_role("spinbutton", name="Versions").fill("3")
    make(page)
    expect(page.locator("#sheet h2")).to_have_text("Friday")
    expect(problems(page)).to_have_text(texts)
    page.get_by_role("combobox", name="Topic").select_option("ratio")
    expect(page.get_by_role("combobox", name="Grade")).to_have_value("3")
    expect(page.locator("#grade-hint")).to_contain_text("not taught in grade 3")
    make(page)
    expect(page.locator("#worksheet-form .failure")).to_contain_text("grade 3")
    expect(problems(page)).to_have_text(texts)

    page.get_by_role("combobox", name="Topic").select_option("money")
    page.get_by_role("combobox", name="Region").select_option("uk")
    page.get_by_role("combobox", name="Level").select_option("harder")
    page.get_by_label("Multiple choice").check()
    make(page)
    expect(page.locator("#sheet .options").first).to_contain_text("B. ")
    expect(page.locator("#sheet")).to_contain_text("£")
    press(page, "Back to the previous sheet")
    expect(problems(page)).to_have_text(texts)
    expect(page.get_by_role("combobox", name="Region")).to_have_value("us")


def test_a_link_and_a_saved_file_give_the_sheet_back(page, address, tmp_path):
    texts = money_sheet(page, address)
    press(page, "Copy a link")
    expect(page.locator("#link")).to_be_visible()
    link = page.locator("#link").input_value()
    downloaded(page, "Save as a file").save_as(saved := tmp_path / "sheet.json")
    assert [exercise.text for exercise in read_worksheet(saved).versions[0].exercises] == texts

    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        press(page, "Clear my work")
    expect(page.locator("#preview")).to_be_hidden()
    page.goto(link[:-40])
    expect(page.locator("#worksheet-form .failure")).to_contain_text("cut short")
    page.goto("about:blank")
    page.goto(link)
    expect(problems(page)).to_have_text(texts)
    swap(page, 1)
    page.locator("#saved-file").set_input_files(saved)
    expect(problems(page)).to_have_text(texts)


def test_confirming_equations_and_correcting_a_key(page, address, bank, tmp_path):
    figs, pens, cat = bank_sheet(page, address, bank)
    expect(page.locator("#sheet")).not_to_contain_text("figs")
    cat.get_by_label("Equation").fill("1 +")
    pens.get_by_label("Equation").fill("15 + 27")
    press(pens, "Confirm")
    expect(pens.locator(".failure")).to_contain_text("gives 42, but its key is 32")
    pens.get_by_label("Key").fill("42")
    page.evaluate(
        "[...document.querySelectorAll('#to-confirm form')].slice(0, 2).forEach(form => form.requestSubmit())"
    )
    expect(page.locator("#to-confirm h2")).to_have_text("1 problem left out")
    for word in ("figs", "pens", "buns"):
        expect(page.locator("#sheet")).to_contain_text(word)

    page.reload()
    page.locator("#worksheet-form summary").click()
    page.get_by_role("textbox", name="Key column").fill("Nowhere")
    make(page)
    expect(page.locator("#worksheet-form .failure")).to_contain_text("the box “Key column”")
    page.get_by_role("textbox", name="Key column").fill("B")
    make(page)
    expect(cat.get_by_label("Equation")).to_have_value("1 +")
    expect(figs).to_contain_text("Confirmed x = 56 ÷ 8 gives 7")
    downloaded(page, "Download my bank with the confirmed equations").save_as(tmp_path / "saved.csv")
    saved = [(item.key, item.equation) for item in read_bank(tmp_path / "saved.csv")]
    assert saved == [("39", None), ("42", "x = 15 + 27"), ("7", "x = 56 / 8"), ("1", None)]

    pens.get_by_label("Equation").fill("27 - 15")
    pens.get_by_label("Key").fill("12")
    press(pens, "Confirm")
    expect(pens.locator(".failure")).to_contain_text("contradicts")
    press(pens, "Use my equation anyway")
    expect(pens).to_contain_text("Confirmed x = 27 − 15 gives 12")


def test_a_confirmation_keeps_swaps_and_a_file_saved_again_is_read_again(page, address, bank):
    figs, _, _ = bank_sheet(page, address, bank)
    texts = swap(page, 1)
    press(figs, "Confirm")
    expect(page.locator("#held-back")).to_contain_text("1 problem added since")
    expect(problems(page)).to_have_text(texts)
    press(page, "Use every problem, and drop my swaps")
    expect(page.locator("#sheet")).to_contain_text("figs")

    save_again(bank, bank.read_text().replace(",32", ",42"))
    for words in ("has been changed or moved", "Choose your bank’s file"):
        make(page)
        expect(page.locator("#worksheet-form .failure")).to_contain_text(words)
    page.get_by_label("Bank file").set_input_files(bank)
    make(page)
    expect(page.locator("#to-confirm h2")).to_have_text("1 problem left out")
    expect(page.locator("#sheet")).to_contain_text("pens")


def test_a_sheet_of_ones_own_problems_can_be_swapped_once_it_is_opened_again(page, address, bank, tmp_path):
    bank_sheet(page, address, bank)
    texts = problems(page).all_text_contents()
    downloaded(page, "Save as a file").save_as(saved := tmp_path / "sheet.json")
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        press(page, "Clear my work")
    page.locator("#saved-file").set_input_files(saved)
    expect(problems(page)).to_have_text(texts)
    texts = swap(page, 1)
    expect(page.locator("#preview")).to_contain_text("Problem 1 has new numbers")
    page.get_by_label("Title").fill("Friday quiz")
    make(page)
    expect(page.locator("#sheet h2")).to_have_text("Friday quiz")
    expect(problems(page)).to_have_text(texts)


def test_there_is_no_empty_sheet_to_print(page, address):
    page.goto(f"{address}#worksheet")
    page.get_by_label("Questions that I paste").check()
    page.get_by_role("textbox", name="Questions").fill("1. Tom has 3 cats. What colour are they?")
    make(page)
    expect(page.locator("#worksheet-form .failure")).to_contain_text("No problem has a trusted equation")
    expect(page.locator("#preview")).to_be_hidden()


def test_the_page_asks_for_the_token(page, serving, solver):
    with serving(create_app(solver, token="sesame")) as address:
        page.goto(address)
        page.get_by_label("This server asks for its token").fill("sesame")
        page.keyboard.press("Enter")
        solve(page, "Hello.")


def test_one_answer_and_a_class_are_marked(page, address, solver, tmp_path):
    solver.teach(BUNS, "4 * 12 - 9")
    page.goto(f"{address}#mark")
    page.get_by_label("The question", exact=True).fill(BUNS)
    page.get_by_label("The pupil’s answer").fill("4 x 12 = 48\n48 - 9 = 41")
    press(page, "Mark it")
    expect(page.locator("#marked")).to_contain_text("The first wrong line is: 48 - 9 = 41")
    (tmp_path / "4B.csv").write_text(f"Timestamp,Name,{BUNS}\n9:01,<b>Ana</b>,39\n9:02,Bo,48 buns\n9:02,Cy,38 or 39\n")
    page.get_by_label("Sheet of responses").set_input_files(tmp_path / "4B.csv")
    press(page, "Mark the class")
    expect(page.locator("#class-marks")).to_contain_text("50% right. Commonest mistake: step left out.")
    expect(page.locator("#class-marks summary").first).to_have_text("<b>Ana</b>: 1 out of 1")
