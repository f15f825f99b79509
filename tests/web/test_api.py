import base64
import json
import re
import tempfile

import openpyxl
import pytest
import schemathesis
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, Phase, given, settings
from pydantic import TypeAdapter
from schemathesis.specs.openapi.checks import positive_data_acceptance

from wordsums import Solver
from wordsums.classroom.worksheet.json_forms import WorksheetJson
from wordsums.errors import UsageError
from wordsums.files.banks.reading import read_bank
from wordsums.solving.json_forms import SolutionJson
from wordsums.synthetic.curriculum import STANDARDS
from wordsums.synthetic.regions import REGIONS
from wordsums.variants.variant import VariantJson
from wordsums.web import answers, create_app

BUNS = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"


@pytest.fixture
def client(app):
    return TestClient(app, "http://localhost")


def upload(client, path, bank, name="bank.csv", **fields):
    return client.post(path, files={"file": (name, bank.read_bytes())}, data=fields)


@pytest.fixture(scope="module")
def described():
    return schemathesis.openapi.from_asgi("/openapi.json", create_app(Solver(), hosts=["testserver"]))


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_the_api_keeps_to_its_description(described, mode):
    @settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    def keeps_to_it(case):
        if isinstance(case.body, dict) and case.body.get("count") in range(4, 501):
            case.body["count"] = 3  # a worksheet of hundreds is slow, and shows nothing more
        # A request can fit the schema and still be unusable, as with an equation that does not parse.
        case.call_and_validate(excluded_checks=[positive_data_acceptance], timeout=300)

    operations = [result.ok() for result in described.get_all_operations()]
    assert {"/api/solve", "/api/vary", "/api/check", "/api/worksheet", "/api/health"} < {o.path for o in operations}
    for operation in operations:
        if operation.body or mode == schemathesis.GenerationMode.POSITIVE:
            given(case=operation.as_strategy(generation_mode=mode))(keeps_to_it)()


def test_the_description_lists_every_field(client, bank):
    def fits(model, value):
        assert TypeAdapter(model).validate_python(value) == value

    fits(SolutionJson, client.post("/api/solve", json={"text": BUNS}).json())
    fits(VariantJson, client.post("/api/vary", json={"text": BUNS}).json()[0])
    fits(answers.CheckedBank, upload(client, "/api/check", bank).json())
    fits(answers.Originals, upload(client, "/api/worksheet/bank", bank).json())
    fits(WorksheetJson, client.post("/api/worksheet", json={"count": 1}).json())


def test_the_description_names_each_schema_after_its_record(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert schemas.keys() >= {"Solution", "Quantity", "Vote", "Variant", "Verdict", "Worksheet", "Failure"}
    assert schemas["Solution"]["properties"].keys() == client.post("/api/solve", json={"text": BUNS}).json().keys()


def test_many_are_solved_in_order(client, bank):
    solutions = client.post("/api/solve-many", json={"texts": ["Hello.", BUNS]}).json()
    assert [(solution["status"], solution["answer"]) for solution in solutions] == [("declined", None), ("solved", 39)]


def test_variants_have_answers_only_from_a_known_equation(client, solver):
    for status, answer in (("solved", 39), ("unsure", None)):
        solver.teach(BUNS, "4 * 12 - 9", status)
        variants = client.post("/api/vary", json={"text": BUNS, "k": 2, "kinds": ["names"]}).json()
        assert [variant["answer"] for variant in variants] == [answer] * 2


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("solve", {}, "text"),
        ("solve", [], "body"),
        ("solve", {"text": 5}, "text"),
        ("solve", {"text": BUNS, "variants": 101}, "variants"),
        ("solve", {"text": BUNS, "model": "folder"}, "model"),
        ("solve-many", {"texts": [BUNS, None]}, "texts.1"),
        ("vary", {"text": BUNS, "equation": "4 *"}, "equation"),
        ("vary", {"text": "9" * 2001}, "text"),
        ("vary", {"text": BUNS, "llm_url": "elsewhere"}, "llm_url"),
        ("worksheet", {"count": 501}, "count"),
        ("worksheet", {"versions": 27}, "versions"),
        ("worksheet", {"topic": "cats"}, "topic"),
        ("worksheet", {"topic": "ratio", "grade": 1}, "grade"),
        ("worksheet", {"title": "a\0"}, "title"),
        ("worksheet", {"count": 1, "swaps": [2]}, "swaps"),
        ("worksheet", {"output": "sheet.html"}, "output"),
        ("worksheet", {"problems": [{"text": "Hello."}], "format": "html"}, "problems"),
        ("worksheet", {"region": "mars"}, "region"),
        ("worksheet", {"level": "hardest"}, "level"),
        ("worksheet/saved", {"worksheet": {"title": "Sums"}}, "worksheet"),
        ("worksheet/pages", {"worksheet": {"format_version": 99}}, "worksheet"),
        ("check", {}, "file"),
    ],
)
def test_a_malformed_request_names_its_field(client, path, body, field):
    response = client.post(f"/api/{path}", json=body)
    assert (response.status_code, response.json()["field"]) == (422, field)


@pytest.mark.parametrize("body", [b"{", b"\xff", b"[" * 100_000, b'{"text": 1' + b"0" * 5000 + b"}"], ids=range(4))
def test_a_body_that_is_not_json_is_refused(client, body):
    response = client.post("/api/solve", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422)
    assert response.json()["field"] == "body"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "Staffroom.test"}, 200),
        ({"Host": "elsewhere.test"}, 403),
        ({"Host": "localhost.elsewhere.test"}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(solver, headers, status):
    client = TestClient(create_app(solver, hosts=["staffroom.test"]), "http://localhost")
    assert client.post("/api/solve", json={"text": BUNS}, headers=headers).status_code == status


def test_a_token_can_be_required(solver):
    client = TestClient(create_app(solver, token="sesame"), "http://localhost")
    for authorization, status in (("", 401), ("Bearer barley", 401), ("Bearer sesame", 200)):
        response = client.post("/api/solve", json={"text": BUNS}, headers={"Authorization": authorization})
        assert response.status_code == status
    assert client.get("/api/health").json()["status"] == "ok"
    with pytest.raises(UsageError):
        create_app(solver, token="")


def test_the_page_loads_nothing_from_elsewhere(client):
    assert "default-src 'none'; script-src 'self';" in client.get("/").headers["Content-Security-Policy"]
    assert client.get("/docs").status_code == client.get("/static/app.py").status_code == 404


def test_a_checked_bank_comes_back_and_is_not_kept(client, bank, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    checked = upload(client, "/api/check", bank, name="../term 2.csv").json()
    assert [item["verdict"] for item in checked["items"]] == ["agrees", "disagrees", "agrees", "cannot_tell"]
    assert checked["counts"] == {"agrees": 2, "disagrees": 1, "cannot_tell": 1}
    assert checked["file"]["name"] == "term 2-checked.csv"
    assert b"disagrees" in base64.b64decode(checked["file"]["base64"])
    assert upload(client, "/api/check", bank, name="bank.xml").status_code == 422
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("progress", ["true", "false"])
def test_a_bad_bank_names_the_field_and_no_path(client, bank, progress):
    response = upload(client, "/api/check", bank, key_column="Solutions?!", progress=progress)
    assert (response.status_code, response.json()["field"]) == (422, "key_column")
    assert tempfile.gettempdir() not in response.text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"sheet": "2"}, "The field sheet is only for workbooks."),
        ({"option_columns": "Red, Blue"}, "no column 'Red' for the field option_columns"),
        ({"equation_column": "Sums?"}, "the field equation_column"),
        ({"encoding": "utf-16"}, "its encoding in the field encoding"),
    ],
)
def test_a_message_names_fields_and_not_flags(client, bank, fields, words):
    failure = upload(client, "/api/check", bank, **fields).json()
    assert words in failure["detail"]
    assert [failure["field"]] == list(fields)


def test_an_item_has_its_moodle_name_and_category(client, bank):
    bank.write_text(f"$CATEGORY: Year 4/Money\n\n::Buns v2::{BUNS} {{#41}}\n")
    (item,) = upload(client, "/api/check", bank, name="export.gift").json()["items"]
    assert "(Buns v2; Year 4/Money)" in item["place"]


def test_a_worksheet_is_sent_as_a_file_without_its_key(client):
    request = {"problems": [{"text": BUNS, "equation": "4 * 12 - 9"}], "count": 1}
    (exercise,) = client.post("/api/worksheet", json=request).json()["versions"][0]["exercises"]
    sheet, key = (client.post("/api/worksheet", json=request | {"format": "html", "key": k}) for k in (False, True))
    assert sheet.headers["Content-Disposition"] == 'attachment; filename="worksheet.html"'
    assert exercise["text"] in sheet.text
    assert exercise["working"][0] not in sheet.text
    assert exercise["working"][0] in key.text


def test_a_saved_worksheet_comes_back_in_any_format(client):
    request = {"topic": "money", "count": 2, "region": "uk", "multiple_choice": True, "working_space": "large"}
    made = client.post("/api/worksheet", json=request).json()
    assert (made["region"], made["working_space"]) == ("uk", "large")
    assert made["versions"][0]["exercises"][0]["options"]
    again = client.post("/api/worksheet/saved", json={"worksheet": made, "format": "html"})
    assert again.content == client.post("/api/worksheet", json=request | {"format": "html"}).content
    laid_out = client.post("/api/worksheet/pages", json={"worksheet": made}).json()
    assert TypeAdapter(answers.LaidOutWorksheet).validate_python(laid_out)["worksheet"] == made
    made["versions"][0]["exercises"][0] |= {"answer_kind": "number", "value": "1/0"}
    assert client.post("/api/worksheet/saved", json={"worksheet": made}).json()["field"] == "worksheet"
    made["versions"][0]["exercises"] = []
    assert "no problems" in client.post("/api/worksheet/pages", json={"worksheet": made}).json()["detail"]


def test_the_page_offers_every_region_and_grade(client):
    def offered(name):
        select = re.search(rf'<select name="{name}">.*?</select>', client.get("/").text, re.DOTALL)[0]
        return re.findall(r'value="(\w+)"', select)

    assert offered("region") == list(REGIONS)
    assert offered("grade") == list(map(str, STANDARDS))


@pytest.mark.parametrize("name", ["b.csv", "b.xlsx", "b.txt", "no-header.csv"])
def test_a_corrected_key_comes_back_in_the_bank(client, tmp_path, name):
    rows = [("Question", "Answer"), (BUNS, "41"), ("Tom has 15 pens and buys 27 more. How many has he now?", "42")]
    bank = tmp_path / name
    if name == "b.xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(bank)
    elif name == "b.txt":
        bank.write_text("".join(f"{n}. {text}\nAnswer: {key}\n" for n, (text, key) in enumerate(rows[1:], 1)))
    else:
        bank.write_text("".join(f"{text},{key}\n" for text, key in (rows if name == "b.csv" else rows[1:])))
    changes = {"equations": '["4 * 12 - 9", null]', "keys": '["39", null]'}
    copy = bank.with_name("copy.csv" if bank.suffix == ".csv" else "copy.xlsx")
    copy.write_bytes(upload(client, "/api/worksheet/confirm", bank, name, **changes).content)
    assert [(item.key, item.equation) for item in read_bank(copy)] == [("39", "4 * 12 - 9"), ("42", None)]


def test_confirmed_equations_come_back_in_the_bank(client, bank):
    refused = upload(client, "/api/worksheet/confirm", bank, equations="[null]")
    assert refused.json()["field"] == "equations"
    equations = json.dumps([None, None, "56 / 8", None])
    bank.write_bytes(upload(client, "/api/worksheet/confirm", bank, equations=equations).content)
    originals = upload(client, "/api/worksheet/bank", bank).json()["originals"]
    assert [original["basis"] for original in originals] == ["solved", None, "given", None]
