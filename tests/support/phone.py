"""A live class's page without a browser: it holds what the server sends, and presses buttons."""

import json
import os
import re
import threading
import time
import weakref
from contextlib import suppress
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from uuid import uuid4

import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from markupsafe import Markup

if os.name == "nt":  # Wine refuses the client's options for keeping a socket alive
    websocket.DEFAULT_SOCKET_OPTION.clear()

_phones = weakref.WeakSet()


def _stay_awake():
    """A browser answers the server's pings while it waits. Without that, a phone is cut off."""
    while not time.sleep(10):
        for phone in _phones.copy():
            with suppress(OSError, websocket.WebSocketException):
                phone.socket.pong()
        phone = None  # so that it can still be collected, which closes its socket


threading.Thread(target=_stay_awake, daemon=True).start()


class Phone:
    def __init__(self, live):
        self.live, self.cookies = live, CookieJar()
        self.http = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path, **form):
        """The status and the text."""
        try:
            reply = self.http.open(self.live.url + path, urlencode(form).encode() or None, 120)
        except HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.read().decode(errors="replace")

    def join(self, name, code=None, **form):
        return self._connect(self.get("/", name=name, code=code or self.live.code, **form))

    def open(self, path="/student", **form):
        return self._connect(self.get(path.removeprefix(self.live.url), **form))

    def dial(self, id):
        return websocket.create_connection(
            f"{self.live.url.replace('http', 'ws')}/api/kernels/{id}/channels",
            timeout=120,
            cookie="; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies),
            subprotocols=["v1.kernel.websocket.jupyter.org"],
        )

    def _connect(self, reply):
        status, self.page = reply
        assert status == 200, self.page
        self.id = re.search(r'"kernelId": "(.+?)"', self.page)[1]
        self.models, self.heard, self.socket = {}, [], self.dial(self.id)
        _phones.add(self)
        self.send("comm_open", comm_id="control", target_name="jupyter.widget.control")
        return self

    def send(self, kind, *buffers, **content):
        """Returns once the server has dealt with it."""
        header = {"msg_id": uuid4().hex, "msg_type": kind}
        parts = [json.dumps(part).encode() for part in (header, {}, {}, content)]
        self.socket.send_binary(serialize_msg_to_ws_v1([*parts, *buffers], "shell"))
        while True:
            if not (message := self.socket.recv()):
                raise ConnectionError
            self.heard.append(message)
            about, parent, _, said = map(json.loads, deserialize_msg_from_ws_v1(message)[1][:4])
            if about["msg_type"] == "status" and parent == header:
                return
            if state := said.get("data", {}).get("state"):
                self.models.setdefault(said["comm_id"], {}).update(state)

    def tell(self, id, content, *buffers):
        self.send("comm_msg", *buffers, comm_id=id, data={"method": "custom", "content": content})

    def set(self, id, **state):
        self.send("comm_msg", comm_id=id, data={"method": "update", "state": state})

    def find(self, **wanted):
        fits = (id for id, model in self.models.items() if wanted.items() <= model.items())
        return [*fits][-1]

    def click(self, label):
        self.tell(self.find(description=label), {"event": "click"})

    def choose(self, label, option):
        id = self.find(description=label)
        self.set(id, index=self.models[id]["_options_labels"].index(option))

    def _controls_of(self, question):
        css = f"rx-question-{question}"
        row = next(model for model in self.models.values() if css in model.get("_dom_classes", ()))
        return [child.removeprefix("IPY_MODEL_") for child in row["children"]]

    def box_of(self, question):
        return self._controls_of(question)[0]

    def answer(self, question, typed):
        box, button = self._controls_of(question)[:2]
        self.set(box, value=typed)
        self.tell(button, {"event": "click"})

    def lines(self, element):
        """Of each <rx-ELEMENT> on the page."""
        return re.findall(f'<rx-{element} data-line="(\\w+)"', self.html())

    def see_every_part(self):
        for line in self.lines("lookout"):
            self.tell(line, {})

    def html(self):
        self.send("kernel_info_request")
        shown = (model for model in self.models.values() if model["_model_name"] == "HTMLModel")
        return " ".join(model["value"] for model in shown)

    def text(self):
        return Markup(self.html().replace("<", " <")).striptags()

    def await_closing(self):
        with suppress(OSError, websocket.WebSocketException):
            while self.socket.recv():
                pass
        assert not self.socket.connected

    def await_text(self, wanted, shown=True):
        for _attempt in range(400):
            if (wanted in self.text()) == shown:
                return
            time.sleep(0.05)
        raise AssertionError(f"{wanted!r}: {self.text()}")
