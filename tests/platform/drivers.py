"""Just enough WebDriver to steer the Firefox and WebKit that Linux distributions ship."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

ENTER_KEY = "\ue007"
# Marionette's name for each WebDriver command, and its address in WebDriver's HTTP form.
COMMANDS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "FindElement": "element",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
}


class Driver:
    def __init__(self, send):
        self._send = send

    def go(self, url):
        self._send("Navigate", {"url": url})

    def run(self, script, *arguments):
        return self._send("ExecuteScript", {"script": script, "args": arguments})

    def click(self, selector):
        self._send("ElementClick", {"id": self._find(selector)})

    def type(self, selector, text):
        self._send("ElementSendKeys", {"id": self._find(selector), "text": text.replace("\n", ENTER_KEY)})

    def wait_for(self, expression):
        _patiently(lambda: self.run(f"return Boolean({expression})"), expression)

    def _find(self, selector):
        (element,) = self._send("FindElement", {"using": "css selector", "value": selector}).values()
        return element


@contextmanager
def firefox(program, profile):
    port = _free_port()
    preferences = {
        "marionette.port": port,
        "network.dns.disabled": True,  # keeps Firefox from calling home
        "browser.download.folderList": 2,
        "browser.download.dir": str(profile),
    }
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with _running(command, port, profile), socket.create_connection(("127.0.0.1", port)) as connection:
        stream = connection.makefile("rb")

        def receive():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def send(name, parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            _kind, _number, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()  # the greeting
        send("NewSession", {})
        yield Driver(send)


@contextmanager
def webkit(program, profile):
    port = _free_port()
    with _running(["xvfb-run", "--auto-servernum", program, f"--port={port}"], port, profile):

        def post(path, parameters):
            connection = HTTPConnection("127.0.0.1", port, timeout=120)
            connection.request("POST", path, json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
            assert response.status == 200, value
            return value

        session = post("/session", {"capabilities": {}})["sessionId"]
        yield Driver(lambda name, given: post(f"/session/{session}/{COMMANDS[name].format(**given)}", given))


@contextmanager
def _running(command, port, home):
    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, env=os.environ | {"HOME": str(home)}, start_new_session=True) as process:
        try:
            _patiently(is_listening, f"{command[0]} to listen")
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _patiently(is_met, what):
    deadline = time.monotonic() + 90
    while not is_met():
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.1)
