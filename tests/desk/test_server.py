import json
import socket
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

import loopsat
from loopsat.desk.draft import Draft
from loopsat.desk.server import MAX_BODY_BYTES
from support.commands import MULTIPLE, UNIQUE, run
from support.setter import editor

RULES = """from loopsat.authoring import rule
import os, time
@rule("The loop misses r1c1.")
def corner(board):
    if board.width == 7:
        time.sleep(600)
    if board.width == 8:
        os._exit(1)
    return ~board.visits((0, 0))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    (folder / "own.py").write_text(RULES)
    with editor("masyu", "--rules", "own.py", "--timeout", 2, cwd=folder) as process:
        yield urlsplit(process.address)
    assert [path.name for path in folder.iterdir()] == ["own.py"]


def sent(server, path, body=None, secret=None, **headers):
    connection = HTTPConnection(server.netloc, timeout=60)
    headers = {"Origin": f"http://{server.netloc}"} | headers
    headers = {name: value for name, value in headers.items() if value}
    connection.request(
        "GET" if body is None else "POST", (secret or server.path) + path, body, headers
    )
    return connection


def status(*request, **options):
    return sent(*request, **options).getresponse().status


def asked(server, path, **request):
    lines = sent(server, path, json.dumps(request)).getresponse().read().splitlines()
    return {key: value for line in lines for key, value in json.loads(line).items()}


def draft_of(link, **changes):
    draft = Draft.of(loopsat.load(link)).to_json()
    return draft | {"puzzle": draft["puzzle"] | changes}


def test_it_listens_on_loopback_alone(server):
    assert server.hostname == "127.0.0.1"
    if not (table := Path("/proc/net/tcp")).exists():
        pytest.skip("needs Linux to list the sockets")
    rows = [row.split() for row in table.read_text().splitlines()[1:]]
    listening = [at for _, at, _, state, *_ in rows if state == "0A"]
    assert [at for at in listening if int(at[-4:], 16) == server.port] == [
        f"0100007F:{server.port:04X}"
    ]


@pytest.mark.parametrize(("path", "body"), [("", None), ("pulse", "{}"), ("edit/show", "{}")])
def test_it_answers_only_its_own_page(server, path, body):
    assert status(server, path, body) == 200
    for secret in "/", "/wrong/", server.path[:-2] + "/", "/%C3%A9/":
        assert status(server, path, body, secret) == 403
    for host in f"localhost:{server.port}", f"other.example:{server.port}", "127.0.0.1":
        assert status(server, path, body, Host=host) == 403
    for origin in "http://other.example", "null", "http://127.0.0.1:1":
        assert status(server, path, body, Origin=origin) == 403
    assert status(server, path, body, Origin=None) == (200 if body is None else 403)


@pytest.mark.parametrize("path", ["own.py", "../own.py", "edit/eval", "ask/nothing"])
def test_it_serves_no_file(server, path):
    assert status(server, path) == 404


def test_a_request_that_is_too_large_is_refused_unread(server):
    assert status(server, "edit/show", "", **{"Content-Length": str(MAX_BODY_BYTES + 1)}) == 400
    reply = asked(server, "edit/resize", draft=draft_of(UNIQUE), width=101, height=3)
    assert "each side must be 1 to 100" in reply["problem"]


@pytest.mark.parametrize("path", ["edit/type", "ask/findings", "ask/open"])
def test_a_malformed_request_gets_a_problem(server, path):
    assert [status(server, path, body) for body in ("[]", "{", "[" * 10**5)] == [400] * 3
    for request in {}, {"draft": 1}, {"draft": draft_of(UNIQUE), "at": None, "level": "x"}:
        assert asked(server, path, **request)["problem"]


def test_a_draft_cannot_have_a_file_run(server):
    reply = asked(
        server, "ask/findings", draft=draft_of(UNIQUE, genre="masyu+other.py"), level="easy"
    )
    assert "give --rules other.py" in reply["problem"]


def test_rules_reach_the_analysts_which_outlive_their_own_faults(server):
    def findings(width):
        draft = draft_of(MULTIPLE, genre="masyu+own.py", width=width)
        return asked(server, "ask/findings", draft=draft, level="easy")

    assert findings(7)["problem"] == "time ran out"
    assert findings(8)["problem"] == "the solver's process died"
    assert any(findings(3).get("verdict") == "unique" for _ in range(3))  # a cold one may be late


def test_work_is_dropped_when_its_page_hangs_up():
    with editor("--timeout", "inf") as process:
        server = urlsplit(process.address)
        endless = {"draft": draft_of("yajilin/99/99/" + "z" * 376 + "y"), "at": [0, 0]}
        for _ in range(2):
            connection = sent(server, "ask/candidates", json.dumps(endless))
            assert connection.getresponse().readline()
            connection.close()
        assert asked(server, "ask/findings", draft=draft_of(UNIQUE), level="easy")["spare"] == []


def test_it_stops_on_a_signal_in_the_midst_of_a_request(tmp_path):
    trap = "import signal, tornado.web as web\n"
    trap += "web.RequestHandler.initialize = lambda _: signal.raise_signal(signal.SIGTERM)\n"
    (tmp_path / "own.py").write_text(RULES + trap)
    with editor("--rules", "own.py", cwd=tmp_path) as process:
        connection = sent(urlsplit(process.address), "pulse", "{}")
        assert process.wait(30) == 143
        connection.close()


def test_a_title_stays_text_on_the_page_to_play(server):
    request = quote(json.dumps({"draft": draft_of(UNIQUE, title="</script><b>")}))
    page = sent(server, f"play?request={request}").getresponse().read().decode()
    assert "\\u003c/script>\\u003cb>" in page


def test_mistakes_on_the_command_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        mistakes = {
            f"cannot listen on port {port}": ["--port", port],
            "cannot be edited": ["masyu", "--size", 101],
            "just one puzzle": [f"{UNIQUE}\n{MULTIPLE}"],
        }
        for words, arguments in mistakes.items():
            done = run("edit", *arguments, "--no-browser")
            assert (done.returncode, words in done.stderr, done.stdout) == (2, True, "")
