"""Nobody gets in where they do not belong."""

from contextlib import suppress

import pytest
import websocket

from rules_explorer.cli import main
from rules_explorer.live.host.handlers import MOST_MESSAGE_BYTES, MOST_MESSAGES
from tests.support.live import LiveClass
from tests.support.phone import Phone

NO_WAY_IN = [
    "/teacher",
    "/teacher?key=",
    "/teacher?key=%D8%B4",
    "/projector",
    "/voila/render/course/teacher.ipynb",
    "/voila/files/classes/teacher.key",
    "/voila/static/../../../../../../solutions/3_expectation.ipynb",
    "/api/kernels",
    "/api/contents",
]


def test_a_student_reaches_neither_her_pages_nor_her_files(server, teacher):
    ana = Phone(server).join("Ana")
    assert {path: ana.get(path)[0] in (403, 404) for path in NO_WAY_IN} == dict.fromkeys(
        NO_WAY_IN, True
    )
    assert "Join code" in Phone(server).get("/student")[1]
    secret = server.teacher.partition("key=")[2]
    projector = Phone(server).open(server.teacher.replace("teacher", "projector"))
    for page in ana, projector:
        assert secret not in page.page + page.html()


def test_a_page_reaches_no_other_pages_widgets_and_runs_no_code(server, teacher, tmp_path):
    ana, ben = Phone(server).join("Ana"), Phone(server).join("Ben")
    ben.answer("3why", "Only for the teacher.")
    with pytest.raises(websocket.WebSocketBadStatusException):
        ana.dial(ben.id)
    ana.tell(teacher.find(description="Pause everyone"), {"event": "click"})
    ana.send("comm_msg", comm_id="control", data={"method": "request_states"})
    ana.send("execute_request", code=f"open({str(tmp_path / 'ran')!r}, 'w')")
    teacher.await_text("Ben")
    assert teacher.find(description="Pause everyone")
    assert b"Only for the teacher" not in b"".join(ana.heard)
    assert not (tmp_path / "ran").exists()


def test_a_browser_can_restore_what_was_typed_but_cannot_hand_in_rows_of_its_own(server, teacher):
    ana = Phone(server).join("Ana")
    work = f"course/3/{next(iter(ana.cookies)).value.partition('.')[0]}"
    kept = {f"{work}/typed/3why": [9e12, "half a thought"], f"{work}/row/3a": [9e12, {"value": []}]}
    line = next(model["line"] for model in ana.models.values() if "line" in model)
    ana.tell(
        line,
        {"type": "arrived", "address": server.url, "tab": {}, "carriesOn": False, "kept": kept},
    )
    assert ana.open().find(value="half a thought")
    assert teacher.open("/teacher").find(description="Exercise 3a · 0")


def test_a_students_game_has_no_way_to_her_disk(server, teacher):
    ana = Phone(server).join("Ana")
    ana.see_every_part()
    ana.click("Save and open")
    assert "Download a copy" in ana.text()
    labels = [model.get("description") or model.get("tooltip") for model in ana.models.values()]
    assert not {"Open", "Saved files"} & set(labels)


def test_a_students_text_stays_text(server, teacher):
    words = '<img src=x onerror="alert(1)">'
    student = Phone(server).join(words)
    student.answer("3why", words)
    teacher.click("Written answers")
    teacher.await_text("Still to mark: 1")
    teacher.click("Show on the projector")
    teacher.click("Marks")
    projector = Phone(server).open(server.teacher.replace("teacher", "projector"))
    for page in teacher, projector, student:
        assert "<img src=x" not in page.page + page.html()
        assert "&lt;img src=x" in page.html()
    assert "<img src=x" not in student.get("/")[1] + student.get("/", name=words, code=words)[1]


def test_a_closed_door_keeps_out_newcomers_and_nobody_else(server, teacher):
    ana = Phone(server).join("Ana")
    teacher.click("Close the door")
    assert "closed the door" in Phone(server).get("/", name="Ben", code=server.code)[1]
    assert "Ana's work" in ana.open().text()


def test_too_large_a_message_and_too_many_end_the_page_and_lose_nothing(server, teacher):
    ana = Phone(server).join("Ana")
    ana.answer("3a", "32")
    for flood in [b"\1" * (MOST_MESSAGE_BYTES + 1)], [b"\xff" * 30], [b"not a message"]:
        with suppress(OSError):
            ana.open().socket.send_binary(*flood)
        ana.await_closing()
    ana.open()
    with pytest.raises(ConnectionError):  # noqa: PT012
        for _message in range(20 * MOST_MESSAGES[0]):
            ana.send("kernel_info_request")
    assert "Right!" in ana.open().text()


def test_guesses_at_the_code_soon_get_no_answer(tmp_path):
    with LiveClass(tmp_path) as live:
        statuses = [Phone(live).get("/", name="Eve", code=f"WRONG{n}")[0] for n in range(12)]
        assert statuses[:9] == [403] * 9
        assert statuses[-1] == Phone(live).get("/", name="Eve", code=live.code)[0] == 429
        assert "listens on your network" not in live.log.read_text("utf-8")


def test_a_port_in_use_and_a_lesson_that_is_not_there_are_explained(server, tmp_path, capsys):
    options = ["class", "--no-browser", "--host=127.0.0.1", f"--folder={tmp_path}"]
    assert main([*options, f"--port={server.port}"]) == 2
    assert f"port {server.port}" in capsys.readouterr().err
    assert main([*options, "--lesson=77"]) == 2
    assert "lesson" in capsys.readouterr().err
