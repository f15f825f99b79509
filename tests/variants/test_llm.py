import json
import os
import pickle
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from wordsums import Solver, UsageError
from wordsums.cli import app
from wordsums.datasets import load
from wordsums.expression import Answer, format_equation
from wordsums.solving.solution import Solution, Vote
from wordsums.text import read
from wordsums.variants.llm import queueing
from wordsums.variants.llm.credentials import Credentials
from wordsums.variants.llm.prompts import items
from wordsums.variants.llm.rephraser import Chat, Rephraser, ServerError

pytest.importorskip("openai", reason="needs the llm extra")

KEY = "sk-test-0123456789"
HELLO = [{"role": "user", "content": "Hello"}]
APPLES = "Tom has 12 apples. He gives 5 apples to Maria. How many apples does he have left?"
ORDER = "How many apples does Tom have left if he gives Maria 5 of his 12 apples?"
NAMES = "Ana has twelve pens. She gives 5 pens to Li. How many pens does she have left?"
DISTRACTOR = "Tom is 9 years old. He has 12 apples and gives 5 to Maria. How many apples does he have left?"


def completion(content, ending="stop"):
    return 200, {"choices": [{"message": {"role": "assistant", "content": content}, "finish_reason": ending}]}


def failure(status, **error):
    return status, {"error": {"message": "No.", **error}}


def task_of(request):
    return request["messages"][-1]["content"]


def good_replies(request):
    task = task_of(request)
    return completion("1. " + (DISTRACTOR if "new number" in task else NAMES if "other people" in task else ORDER))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"key": self.headers["Authorization"], "headers": str(self.headers)})
        status, body = self.server.respond(request)
        if status is None:
            return
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Retry-After-Ms", "1")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    monkeypatch.setenv("WORDSUMS_LLM_KEY", KEY)
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as stub:
        stub.requests, stub.respond = [], good_replies
        stub.url = f"http://127.0.0.1:{stub.server_port}/v1"
        threading.Thread(target=stub.serve_forever, args=(0.01,), daemon=True).start()
        yield stub
        stub.shutdown()


@pytest.fixture
def dead_url():
    with socket.socket() as held:  # bound, so that nothing else can take the port, but not listening
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/v1"


def chat_with(server, cache=False, **options):
    return Chat(server.url, "stub", cache=cache, **options)


def run(url, *arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--llm-url", url, "--llm-model", "stub", "--llm-no-cache"])


def test_three_prompts_give_three_kinds_tied_to_the_original(server):
    variants = Rephraser(chat_with(server)).vary(APPLES, 3, equation="12 - 5")
    assert [(v.kind, v.text, v.origins) for v in variants] == [
        ("order", ORDER, (1, 0)),
        ("names", NAMES, (0, 1)),
        ("distractor", DISTRACTOR, (None, 0, 1)),
    ]
    assert [[number.index for number in v.equation.numbers] for v in variants] == [[1, 0], [0, 1], [1, 2]]
    assert {(format_equation(v.equation), v.answer) for v in variants} == {("x = 12 - 5", 7)}
    assert all(r["messages"][0]["role"] == "system" and "n" not in r for r in server.requests)


@pytest.mark.parametrize(
    ("shares", "k", "asked"), [((1, 1, 1), 5, [1, 2, 2]), ((3, 0, 1), 8, [2, 6]), ((5, 4, 6), 15, [4, 5, 6])]
)
def test_shares_divide_k(server, shares, k, asked):
    Rephraser(chat_with(server), shares)(APPLES, k)
    assert sorted(int(task_of(request).split()[1]) for request in server.requests) == asked


@pytest.mark.parametrize(
    ("kind", "reply", "reason"),
    [
        ("order", "Tom gives 5 of his apples away. How many are left?", "lost or changed a quantity"),
        ("names", "Ana has 13 pens and gives 5 away. How many are left?", "lost or changed a quantity"),
        ("names", "Ana has 12 pens and gives 5% away. How many are left?", "lost or changed a quantity"),
        ("order", "Tom has 12 apples, gives 5 away and eats 2. How many are left?", "added a quantity"),
        ("order", f"{ORDER} 7", "gave away the answer"),
        ("order", f"{ORDER} The answer is below.", "gave away the answer"),
        ("distractor", "Tom has 12 apples, gives 5 away and keeps 7. How many are left?", "gave away the answer"),
        ("distractor", NAMES, "added no irrelevant number"),
        ("distractor", f"Tom is 5 years old. {ORDER}", "added a number that the problem already uses"),
        ("order", "Tom gives 5 of his 12 apples away. How many apples", "cut short"),
        ("order", "Tom gives 5 of his 12 apples away.", "asked no question"),
        ("order", f"{ORDER} How many does Maria have?", "asked another number of questions"),
        ("order", APPLES.upper(), "repeated the original"),
        ("order", ORDER * 40, "unreadable"),
        ("order", "", "empty"),
        ("order", None, "empty"),
    ],
)
@pytest.mark.parametrize("equation", [None, "12 - 5"])
def test_a_bad_reply_is_dropped_and_counted(server, kind, reply, reason, equation):
    server.respond = lambda _: completion(reply)
    rephraser = Rephraser(chat_with(server))
    variants = rephraser.vary(APPLES, 1, kinds=[kind], equation=equation)
    assert (variants, rephraser.dropped) == ([], {reason: 1})
    assert reason in variants.reason


def test_a_changed_unit_is_dropped(server):
    server.respond = lambda _: completion(
        "1. Al runs 3 hours and then 20 seconds. How long is that?\n2. Al runs 3 hours, then 20 minutes. How long?"
    )
    variants = Rephraser(chat_with(server), (0, 1, 0))("Jo walks 3 hours and 20 minutes. How long is that?", 2)
    assert [variant.text for variant in variants] == ["Al runs 3 hours, then 20 minutes. How long?"]


def test_a_truncated_reply_keeps_its_whole_items_once(server):
    server.respond = lambda _: completion(f"1. {ORDER}\n2. {ORDER}\n3. {NAMES}", "length")
    rephraser = Rephraser(chat_with(server), (1, 0, 0))
    assert [variant.text for variant in rephraser(APPLES, 3)] == [ORDER]
    assert rephraser.report() == "Language model: 1 kept, 2 dropped (1 repeated another, 1 cut short)."


@pytest.mark.parametrize(
    "reply",
    [
        "Sure! Here they are:\n\n1. 3.5 kg is left.\nHow much?\n2) B?\n\nI hope this helps.",
        '<think>1. Plan</think>\n- "3.5 kg is left. How much?"\n- B?',
        "1. Plan\n2. Check it?\n</think>\n\n1. 3.5 kg is left. How much?\n2. B?",
        "1. 3.5 kg is left. How much?\n2. B?\n<think>3. Cut off",
        "**Version 1:**\n\n3.5 kg is left. How much?\n\n### Version 2\nB?",
        "Versions:\n```\n3.5 kg is left. How much?\n\nB?\n```",
    ],
)
def test_lists_as_models_write_them(reply):
    assert items(reply) == ["3.5 kg is left. How much?", "B?"]


def test_requests_overlap_up_to_the_limit(server):
    pairs, third = threading.Barrier(2), threading.Semaphore(2)

    def respond(_):
        if not third.acquire(blocking=False):
            return failure(400)
        pairs.wait(30)
        third.release()
        return completion("Hi")

    server.respond = respond
    chat = chat_with(server, concurrency=2)
    with ThreadPoolExecutor(6) as pool:
        assert [reply.text for reply in pool.map(chat.ask, [HELLO] * 6)] == ["Hi"] * 6


def test_the_cache_serves_a_pickled_copy_and_holds_no_key(server, tmp_path):
    rephraser = Rephraser(chat_with(server, tmp_path))
    first, stored = rephraser(APPLES, 3), pickle.dumps(rephraser)
    assert pickle.loads(stored)(APPLES, 3) == first  # noqa: S301
    assert [request["key"] for request in server.requests] == [f"Bearer {KEY}"] * 3
    assert KEY.encode() not in stored + b"".join(path.read_bytes() for path in tmp_path.rglob("*.json"))


@pytest.mark.parametrize("content", ["{", "[]", '{"version": 2, "text": "Old", "is_cut_short": false}'])
def test_a_damaged_or_foreign_cache_entry_is_fetched_again(server, tmp_path, content):
    chat = chat_with(server, tmp_path)
    first = chat.ask(HELLO)
    next(tmp_path.rglob("*.json")).write_text(content)
    assert (chat.ask(HELLO), chat.ask(HELLO), len(server.requests)) == (first, first, 2)


def test_another_model_or_draw_is_not_served_from_the_cache(server, tmp_path):
    chat_with(server, tmp_path).ask(HELLO)
    chat_with(server, tmp_path).ask(HELLO, draw=1)
    Chat(server.url, "other", cache=tmp_path).ask(HELLO)
    assert len(server.requests) == 3


def test_an_unwritable_cache_is_reported_once(server, tmp_path, caplog):
    (tmp_path / "file").touch()
    assert len(Rephraser(chat_with(server, tmp_path / "file"))(APPLES, 3)) == 3
    assert caplog.text.count("cannot be cached") == 1


def test_fields_that_a_reasoning_model_refuses_are_replaced_and_remembered(server):
    def respond(request):
        if "max_tokens" in request:
            return failure(400, param="max_tokens", code="unsupported_parameter")
        if "temperature" in request:
            return failure(400, param="temperature", code="unsupported_value")
        return completion("Hi")

    server.respond = respond
    chat = chat_with(server, max_tokens=50)
    assert [chat.ask(HELLO).text, chat.ask(HELLO).text, len(server.requests)] == ["Hi", "Hi", 4]
    assert server.requests[-1]["max_completion_tokens"] == 50


def test_a_busy_server_is_tried_again(server):
    replies = iter([failure(429, code="rate_limit_exceeded"), (503, b"Loading"), completion("Hi")])
    server.respond = lambda _: next(replies)
    assert chat_with(server).ask(HELLO).text == "Hi"


def test_one_refused_prompt_does_not_stop_the_others(server):
    replies = iter([failure(400, code="content_filter"), completion("Hi")])
    server.respond = lambda _: next(replies)
    chat = chat_with(server)
    assert [chat.ask(HELLO).text, chat.ask(HELLO).text] == ["", "Hi"]


@pytest.mark.parametrize(
    ("response", "cause", "requests"),
    [
        (failure(429, type="insufficient_quota", code="credit_balance_exhausted"), "out of credit", 1),
        (failure(401, message=f"Wrong key {KEY}"), "refused the key in WORDSUMS_LLM_KEY", 1),
        (failure(400, message=f"Bad header {KEY}\x1b[2J"), r"400: Bad header \*\*\* \[2J", 1),
        ((404, {"error": "model 'stub' not found"}), "model 'stub' not found", 1),
        ((502, b"Bad gateway"), "502: Bad gateway", 3),
        ((307, b""), "redirects", 1),
        ((200, b"<html>"), "did not send a chat completion", 1),
        ((200, {"choices": []}), "did not send a chat completion", 1),
    ],
)
def test_a_failure_names_its_cause_and_the_server_is_then_left_alone(server, response, cause, requests):
    server.respond = lambda _: response
    chat = chat_with(server)
    for _ in range(2):
        with pytest.raises(ServerError, match=cause) as caught:
            chat.ask(HELLO)
        assert KEY not in str(caught.value)
    assert len(server.requests) == requests


@pytest.fixture
def openai_account(monkeypatch):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID", "ADMIN_KEY"):
        monkeypatch.setenv(f"OPENAI_{name}", f"private-{name}")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: private-header")


@pytest.mark.parametrize(("own_key", "sent"), [(KEY, f"Bearer {KEY}"), ("", None)])
def test_another_server_gets_nothing_of_an_openai_account(server, dead_url, openai_account, monkeypatch, own_key, sent):
    monkeypatch.setenv("WORDSUMS_LLM_KEY", own_key)
    monkeypatch.setenv("OPENAI_BASE_URL", dead_url)
    assert chat_with(server).ask(HELLO).text
    [request] = server.requests
    assert request["key"] == sent
    assert "private" not in request["headers"]


def test_the_server_in_openai_base_url_gets_the_account(server, openai_account, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url + "/")
    chat_with(server).ask(HELLO)
    [request] = server.requests
    assert request["key"] == "Bearer private-API_KEY"
    assert "private-ORG_ID" in request["headers"]
    assert "private-PROJECT_ID" in request["headers"]


@pytest.mark.parametrize(
    ("url", "variable"),
    [
        ("https://api.openai.com/v1", "OPENAI_API_KEY"),
        ("https://API.openai.com:443/v1", "OPENAI_API_KEY"),
        ("http://api.openai.com/v1", "WORDSUMS_LLM_KEY"),
        ("https://api.openai.com.example/v1", "WORDSUMS_LLM_KEY"),
    ],
)
def test_only_openai_s_own_address_is_chosen_for_its_key(openai_account, url, variable):
    assert Credentials.for_url(url).variable == variable  # no request is made


TOO_LONG = "This model's maximum context length is 2048 tokens. However, you requested 2300 tokens."


@pytest.mark.parametrize(
    "refusal",
    [
        failure(400, code=400, type="exceed_context_size_error"),
        failure(400, code=400, type="BadRequestError", message=TOO_LONG),
        (400, {"object": "error", "code": 400, "type": "BadRequestError", "message": TOO_LONG}),
    ],
    ids=["llama.cpp", "vLLM", "older vLLM"],
)
def test_an_over_long_prompt_does_not_stop_the_others(server, refusal):
    server.respond = lambda request: completion("Hi") if task_of(request) == "Hello" else refusal
    chat = chat_with(server)
    assert [chat.ask([{"role": "user", "content": "Long"}]).text, chat.ask(HELLO).text] == ["", "Hi"]
    assert server.requests[-1]["max_tokens"] == 2048


def test_a_prompt_that_fits_vllm_only_without_max_tokens_is_answered(server):
    full = failure(400, code=400, type="BadRequestError", message=TOO_LONG)
    server.respond = lambda request: full if "max_tokens" in request else completion("Hi")
    assert chat_with(server).ask(HELLO).text == "Hi"


def test_a_request_is_given_time_for_those_ahead_of_it_while_the_server_answers(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(queueing, "time", clock)
    queue = queueing.RequestQueue(4, timeout=60)
    with queue.place():
        assert queue.seconds_to_wait() == 60
        with queue.place(), queue.place():
            assert queue.seconds_to_wait() == 180
            clock.monotonic = lambda: 61
            assert queue.seconds_to_wait() == 60
        with queue.place():
            assert queue.seconds_to_wait() == 120


def test_the_queue_s_allowance_is_the_request_s_time_out(server, monkeypatch):
    monkeypatch.setattr(queueing.RequestQueue, "seconds_to_wait", lambda _: 60)
    server.respond = lambda _: threading.Event().wait(0.5) or completion("Hi")
    assert chat_with(server, timeout=0.25).ask(HELLO).text == "Hi"


def test_a_silent_server_times_out(server):
    over = threading.Event()
    server.respond = lambda _: (over.wait(60) and None, None)
    with pytest.raises(ServerError, match="did not answer within"):
        chat_with(server, timeout=0.1).ask(HELLO)
    over.set()


@pytest.mark.parametrize(
    "url", ["", "localhost:1/v1", "http://[", "http://a:secret@localhost", "http://localhost?secret"]
)
def test_a_bad_url_is_refused_without_being_shown(url):
    with pytest.raises(UsageError, match="URL") as caught:
        Chat(url, "stub")
    assert "secret" not in str(caught.value)


def test_solving_goes_on_when_the_server_is_down(dead_url, caplog):
    solver = pickle.loads(pickle.dumps(Solver(rephraser=Rephraser(Chat(dead_url, "stub", cache=False)))))  # noqa: S301
    solutions = solver.solve_many([APPLES, NAMES], variants=5)
    assert [s.answer for s in solutions] == [s.answer for s in solver.solve_many([APPLES, NAMES], variants=0)]
    assert list(solver.voters(read(APPLES), 5)) == []
    assert caplog.text.count("cannot be reached. Solving without it.") == 1


def test_the_solver_s_voters_are_the_model_s_variants(server):
    voters = Solver(rephraser=Rephraser(chat_with(server))).voters(read(APPLES), 3)
    assert [voter.proposal.reading.text for voter in voters] == [ORDER, NAMES, DISTRACTOR]


@pytest.fixture
def always_seven(monkeypatch):
    class AlwaysSeven(Solver):
        def solve(self, text, variants=None):
            wordings = [text, *(variant.text for variant in self.rephraser(text, variants))]
            seven = Answer.of(Fraction(7))
            votes = tuple(Vote(wording, "given", seven, "x = 7", 1, True) for wording in wordings)
            return Solution("solved", result=seven, confidence=0.9, votes=votes)

    monkeypatch.setattr("wordsums.solving.solver.Solver", AlwaysSeven)


def test_solve_shows_the_model_s_variants_in_the_ballot(server, always_seven):
    result = run(server.url, "solve", APPLES, "--json")
    assert [vote["text"] for vote in json.loads(result.stdout)["votes"]] == [APPLES, ORDER, NAMES, DISTRACTOR]
    assert "3 kept, 0 dropped" in result.stderr


def test_vary(server):
    rows = json.loads(run(server.url, "vary", APPLES, "--equation", "12 - 5", "--json").stdout)
    assert [(row["text"], row["answer"]) for row in rows] == [(ORDER, 7), (NAMES, 7), (DISTRACTOR, 7)]


def test_evaluate(server, tmp_path, always_seven):
    (tmp_path / "set.csv").write_text(f"text,equation\n{APPLES},12 - 5\n")
    result = run(
        server.url, "evaluate", tmp_path / "set.csv", "--variants", 3, "--json", "--output", tmp_path / "out.jsonl"
    )
    assert (json.loads(result.stdout)["value_accuracy"], len(server.requests)) == (100, 3)


@pytest.mark.parametrize("options", [["--llm-model", "stub"], ["--llm-shares", "1,1,1"]])
def test_there_is_no_default_server(server, monkeypatch, options):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    result = CliRunner().invoke(app, ["solve", APPLES, *options])
    assert ("--llm-url" in str(result.exception), server.requests) == (True, [])


@pytest.mark.parametrize(
    "option", ["--llm-shares=1,2", "--llm-shares=a", "--llm-shares=0,0,0", "--llm-timeout=nan", "--kind=numbers"]
)
def test_bad_options(server, option):
    assert isinstance(run(server.url, "vary", APPLES, "--equation", "12 - 5", option).exception, UsageError)


def test_augment_stops_with_the_server_and_goes_on_without_asking_twice(server, tmp_path):
    source, output = tmp_path / "set.csv", tmp_path / "out.jsonl"
    source.write_text(f"id,text,equation\na,{APPLES},12 - 5\nb,{NAMES},12 - 5\n")
    command = ["data", "augment", source, "--output", output, "-k", 1, "--llm-concurrency", 1]
    server.respond = lambda request: failure(400) if NAMES in task_of(request) else good_replies(request)
    assert "Run the same command again" in str(run(server.url, *command).exception)
    assert not output.exists()
    server.respond, server.requests = good_replies, []
    assert run(server.url, *command).exit_code == 0
    assert len(server.requests) == 1
    assert [(problem.id, problem.answer) for problem in load(output)] == [("a", 7), ("a~1", 7), ("b", 7), ("b~1", 7)]


def test_a_real_server(tmp_path, monkeypatch):
    url, model = os.environ.get("WORDSUMS_TEST_LLM_URL"), os.environ.get("WORDSUMS_TEST_LLM_MODEL")
    if not url or not model:
        pytest.skip("needs a chat server: set WORDSUMS_TEST_LLM_URL and WORDSUMS_TEST_LLM_MODEL (see .ci/start-llm)")
    monkeypatch.delenv("WORDSUMS_LLM_KEY")
    count = [{"role": "user", "content": "Write a long story about a farmer."}]
    reply = Chat(url, model, timeout=300, max_tokens=3, cache=False).ask(count)
    assert reply.text
    assert reply.is_cut_short

    # A model this small seldom rewords well, so either verdict will do, as long as it is counted and sound.
    rephraser = Rephraser(Chat(url, model, timeout=300, max_tokens=40, cache=tmp_path), shares=(0, 1, 0))
    variants = rephraser.vary(APPLES, 1)
    assert rephraser.kept == len(variants)
    assert rephraser.kept + rephraser.dropped.total() >= 1
    assert all({5, 12} <= {quantity.value for quantity in read(v.text).quantities} for v in variants)
