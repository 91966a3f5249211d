"""The linters of `make lint` catch what the oldest browsers lack, and pass what they can bear."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.harness.club import ROOT
from tests.harness.programs import require

BROKEN_CSS = """\
a { mask: url(a.svg); }
@container (min-width: 1px) { a { mask-size: 1em; } }
a { height: 100dvh; }
a { --tall: 1vh; --tall: 1dvh; }
a { height: 9vh; height: calc(9dvh - var(--bar)); }
a:has(b) { color: red; }
@supports not (color: red) { a:has(b) { color: red; } }
a:focus-visible { color: red; }
a { & b { color: red; } }
a { width: 1cqw; }
a { rotate: 1deg; }
a { color: color-mix(in srgb, red, blue); }
@layer cards { a { color: red; } }
@media (width < 30rem) { a { color: red; } }
"""
SOUND_CSS = """\
a { -webkit-mask: url(a.svg); mask: url(a.svg); }
a { height: 100vh; height: 100dvh; }
@supports selector(:has(a)) { a:has(b) { color: red; } }
a { text-wrap: balance; }
"""
BROKEN_SCRIPT = """\
AbortSignal.timeout(1);
new BroadcastChannel("tabs");
if (isMine) structuredClone(hand);
hand.at(-1);
hand.findLast(isAce);
sheet.showModal();
sheet.inert = true;
crypto.randomUUID();
/(?<=a)b/.test(text);
document.querySelector("a:has(b)");
"""
SOUND_SCRIPT = """\
document.startViewTransition?.(draw);
CSS.escape(name);
name ??= text.replaceAll("a", "b");
"""


def lint(linter, source, *flags):
    program = shutil.which("node") and shutil.which(linter, path=ROOT / "node_modules/.bin")
    command = [require(program, f"{linter} (npm ci)"), "--config", f".ci/{linter}.config.mjs"]
    done = subprocess.run(
        [*command, "--stdin", *flags], input=source, cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode, "nothing was found"
    return json.loads(done.stdout or done.stderr)[0]


def refused_in_script(source):
    lines = source.splitlines()
    found = lint("eslint", source, "--format=json", "--no-inline-config")["messages"]
    return {lines[message["line"] - 1] for message in found}


def test_stylesheets():
    source = BROKEN_CSS + SOUND_CSS
    found = lint("stylelint", source, "--formatter=json", "--stdin-filename=a.css")["warnings"]
    refused = {source.splitlines()[warning["line"] - 1] for warning in found}
    assert refused == set(BROKEN_CSS.splitlines())


def test_scripts():
    assert refused_in_script(BROKEN_SCRIPT + SOUND_SCRIPT) == set(BROKEN_SCRIPT.splitlines())


@pytest.mark.parametrize("newer", ["class Hand { static {} }", "await deal();"])
def test_syntax(newer):
    assert refused_in_script(newer) == {newer}


def test_htmx_needs_nothing_newer():
    [name] = re.findall(r"django_htmx/.*\.js", (ROOT / "templates/site/base.html").read_text())
    refused = refused_in_script(Path(finders.find(name.replace(".min", ""))).read_text())
    asked_for_first = {"moveBefore", "parseHTMLUnsafe", "startViewTransition"}
    assert {re.findall(r"\.(\w+)\(", line)[0] for line in refused} == asked_for_first


def test_the_lock_file_names_no_registry():
    packages = json.loads((ROOT / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
