"""Just enough WebDriver for Debian's Firefox and WebKit, which Playwright cannot drive."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

_PATIENCE = 90  # seconds, for a browser to start or answer on a busy machine
_QUIET_FIREFOX = {
    "marionette.port": 0,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "toolkit.telemetry.enabled": False,
}
# Each command's name in Firefox's own protocol, Marionette, and its method and path in the standard.
_PATHS = {
    "Navigate": ("POST", "url"),
    "ExecuteScript": ("POST", "execute/sync"),
    "PerformActions": ("POST", "actions"),
    "TakeScreenshot": ("GET", "screenshot"),
}


def eventually(attempt):
    """Its first true result."""
    deadline = time.monotonic() + _PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


@contextmanager
def _running(command, folder):
    environment = os.environ | {"HOME": str(folder), "MOZ_CRASHREPORTER_DISABLE": "1"}
    process = subprocess.Popen(command, env=environment, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(folder):
    """Gives a function that sends a command, and returns its value."""
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _QUIET_FIREFOX.items()
    )
    (folder / "user.js").write_text("".join(lines))
    with _running(["firefox-esr", "--headless", "--offline", "--marionette", "--profile", folder], folder):
        port = folder / "MarionetteActivePort"
        address = "127.0.0.1", int(eventually(lambda: port.exists() and port.read_text()))
        with socket.create_connection(address, _PATIENCE) as connection, connection.makefile("rb") as answers:

            def receive():
                return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1).strip(b":"), b"")))))

            def send(name, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{name}", parameters | {"full": False}]).encode()
                connection.sendall(b"%d:%b" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            send("NewSession")
            yield send


@contextmanager
def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def request(method, path, body):
        connection = HTTPConnection("127.0.0.1", port, timeout=_PATIENCE)
        connection.request(method, path, json.dumps(body) if method == "POST" else None)
        answer = connection.getresponse()
        value = json.load(answer)["value"]
        assert answer.status == 200, value
        return value

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with _running(["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"], folder):
        eventually(is_listening)
        session = request("POST", "/session", {"capabilities": {}})["sessionId"]
        yield lambda name, **body: request(_PATHS[name][0], f"/session/{session}/{_PATHS[name][1]}", body)
