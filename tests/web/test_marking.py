import base64

from fastapi.testclient import TestClient

BUNS = "Ines bakes 4 trays of 12 buns and sells 9. How many buns are left?"


def test_one_response_is_marked_and_a_bad_equation_is_blamed(app):
    client = TestClient(app, "http://localhost")
    body = {"text": BUNS, "response": "48", "equation": "4 x 12 - 9"}
    assert client.post("/api/mark", json=body).json()["mistake"] == "step_left_out"
    refused = client.post("/api/mark", json=body | {"equation": "4 / 0"})
    assert (refused.status_code, refused.json()["field"]) == (422, "equation")


def test_a_class_is_marked_against_an_uploaded_bank(app):
    client = TestClient(app, "http://localhost")
    sheet = {"file": ("4B.csv", b"Name,Q1\nAna,39\nBo,48\n")}
    bank = {"bank": ("bank.csv", f"Question,Answer\n{BUNS},39\n".encode())}
    results = client.post("/api/mark-class", files=sheet | bank).json()
    assert (results["questions"][0]["share_right"], results["file"]["name"]) == (0.5, "4B-marked.csv")
    assert b"Ana,39,1,1,0,right" in base64.b64decode(results["file"]["base64"])
    refused = client.post("/api/mark-class", files=sheet).json()
    assert refused["field"] == "bank"
    assert "--" not in refused["detail"]
