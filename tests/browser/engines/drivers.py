"""WebKit and Firefox as Debian ships them. Playwright drives only its own builds of these."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import requests

from tests.harness.club import ROOT
from tests.harness.programs import Program, eventually, free_port, is_listening, require

QUERIES = ROOT / "node_modules/@testing-library/dom/dist/@testing-library/dom.umd.min.js"
FIND = """window.findByRole = (role, name) => {
  const options = { name: RegExp(name) };
  const [found] = window.TestingLibraryDom.queryAllByRole(document.body, role, options);
  return found?.type === "radio" ? found.labels[0] : found;
}"""
MIDDLE = """const box = document.querySelector(arguments[0]).getBoundingClientRect();
return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) }"""
IS_AT_REST = """return !document.querySelector(".settling, .tap-shield, [aria-busy]")
  && !document.getAnimations().length"""


class Refused(Exception):
    pass


class Browser(Program):
    """A subclass starts a browser, and sends it WebDriver's commands."""

    def __init__(self, folder):
        require(QUERIES.exists(), "Testing Library (npm ci)")
        self.folder, self.port = folder, free_port()

    def spawn(self, *command, **environment):
        environment = {"PATH": os.environ["PATH"], "HOME": self.folder, **environment}
        self.process = subprocess.Popen(command, env=environment, start_new_session=True)
        eventually(self._listens, within=120, what=command[0])

    def _listens(self):
        assert self.process.poll() is None, f"{self.process.args[0]} has stopped"
        return is_listening(self.port)

    def stop(self):
        os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()

    def until(self, attempt, what):
        """A page that is loading, or shields itself from a second tap, refuses for a moment."""
        refusals = [None]

        def check():
            try:
                return attempt()
            except Refused as refusal:
                refusals.append(refusal)

        try:
            return eventually(check, every=0.15, what=what)
        except AssertionError as failure:
            shown = self.run("return document.body.innerText")
            failure.add_note(f"Faults: {self.faults()}\nOn the page: {shown!r}")
            raise failure from refusals[-1]

    def open(self, url):
        self.run("window.isLeft = true; location.assign(arguments[0])", url)
        loaded = "return !window.isLeft && document.readyState === 'complete'"
        self.until(lambda: self.run(loaded), url)

    def _find(self, role, name):
        if not self.run("return Boolean(window.findByRole)"):
            self.run(f"(function (globalThis) {{ {QUERIES.read_text()}\n }})(window); {FIND}")
        return self.run("return window.findByRole(...arguments)", role, name)

    def see(self, role, name):
        self.until(lambda: self._find(role, name), f"the {role} {name}")

    def press(self, role, name):
        def attempt():
            if element := self._find(role, name):
                self.click(*element.values())
            return element

        self.until(attempt, f"the {role} {name}")

    def drag(self, source, target):
        """With the mouse, from one selector's middle to another's."""
        self.until(lambda: self.run(IS_AT_REST), "the table to come to rest")
        start, end = ({"type": "pointerMove", **self.run(MIDDLE, one)} for one in (source, target))
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.act([{"type": "pointer", "id": "mouse", "actions": [start, down, end, up]}])

    def faults(self):
        return self.run("return sessionStorage.faults").splitlines()


class WebKit(Browser):
    """MiniBrowser has no updates or telemetry to turn off."""

    def start(self):
        tools = all(map(shutil.which, ["WebKitWebDriver", "xvfb-run"]))
        found = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
        program = require(tools and found, "WebKit's driver, with Xvfb,")
        self.spawn("xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={self.port}")
        self.http, self.url = requests.Session(), f"http://127.0.0.1:{self.port}/session"
        self.http.trust_env = False
        wanted = {
            "pageLoadStrategy": "none",  # or it waits for the event stream to end
            "webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]},
        }
        self.url += "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self.send("/window/rect", width=360, height=740)

    def send(self, path, **body):
        answer = self.http.post(self.url + path, json=body, timeout=120)
        if not answer.ok:
            raise Refused(answer.text)
        return answer.json()["value"]

    def run(self, script, *args):
        return self.send("/execute/sync", script=script, args=args)

    def click(self, element):
        self.send(f"/element/{element}/click")

    def act(self, actions):
        self.send("/actions", actions=actions)


class Firefox(Browser):
    """Through its own Marionette, since Debian has no geckodriver."""

    def start(self):
        names = [os.environ.get("FIREFOX", ""), "firefox-esr", "firefox"]
        program = require(next(filter(None, map(shutil.which, names)), None), "Firefox")
        preferences = {
            "marionette.port": self.port,
            "app.normandy.enabled": False,
            "app.shield.optoutstudies.enabled": False,
            "app.update.disabledForTesting": True,
            "datareporting.healthreport.uploadEnabled": False,
            "datareporting.policy.dataSubmissionEnabled": False,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "network.dns.disabled": True,  # whatever else it would call in the background
            "network.proxy.type": 0,
            "nimbus.rollouts.enabled": False,
            "services.settings.server": "data:,#remote-settings-dummy/v1",
            "toolkit.telemetry.enabled": False,
        }
        lines = (f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items())
        (self.folder / "user.js").write_text("".join(lines))
        flags = ["--headless", "--marionette", "--no-remote", "--profile", self.folder]
        self.spawn(program, *flags, MOZ_REMOTE_SETTINGS_DEVTOOLS="1")  # or it ignores that server
        with socket.create_connection(("127.0.0.1", self.port), timeout=120) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()  # its greeting
        self.send("NewSession")
        self.send("SetWindowRect", width=360, height=740)

    def stop(self):
        super().stop()
        with suppress(OSError):
            self.stream.close()

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **body):
        message = json.dumps([0, 0, f"WebDriver:{command}", body]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        *_, error, result = self.receive()
        if error:
            raise Refused(error["message"])
        return result.get("value") if result else None

    def run(self, script, *args):
        return self.send("ExecuteScript", script=script, args=args)

    def click(self, element):
        self.send("ElementClick", id=element)

    def act(self, actions):
        self.send("PerformActions", actions=actions)
