"""The npm package in Node, in a plain module script and through a bundler."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from static_host import hosted

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / "node_modules" / ".bin"
OUTCOME = {
    "meanwhile": "string",
    "cancelled": "AbortError",
    "closed": "AbortError",
    "cancelledBefore": "AbortError",
    "refusals": ["notation", "request", "request", "request", "request"],
    "big": str(2**64 - 1),
    "afterwards": "winnable",
}
IMPORT_MAP = {"imports": {"sumitaire": "./node_modules/sumitaire/index.js"}}


def test_the_download_is_under_1200_kilobytes(web):
    (package,) = web.glob("sumitaire-*.tgz")
    assert package.stat().st_size < 1_200_000


@pytest.mark.parametrize("options", ["", "--input-type=module"])
def test_in_node_which_ends_by_itself(project, options):
    env = os.environ | {"NODE_OPTIONS": options}
    command = ["node", "--eval", "import('./main.js')"]
    assert (
        json.loads(subprocess.check_output(command, cwd=project, env=env, timeout=120)) == OUTCOME
    )


def test_the_types_take_good_calls_and_refuse_bad_ones(project):
    options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    package = project / "node_modules" / "sumitaire"
    examples = re.findall(r"```js\n(.*?)```", (package / "README.md").read_text(), re.DOTALL)
    (project / "readme.ts").write_text("".join(examples))
    command = [TOOLS / "tsc", *options, "typed.ts", "readme.ts"]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
    assert not re.search(r"JSON-Schema|@m..Items|Json\b", (package / "index.d.ts").read_text())
    command = ["node", "--input-type=module", "--eval", "".join(examples)]
    subprocess.run(command, cwd=project, check=True, capture_output=True, timeout=120)


@pytest.mark.parametrize("bundled", [False, True])
def test_in_a_browser_where_searches_run_in_workers(project, browser, bundled):
    head = f'<script type="importmap">{json.dumps(IMPORT_MAP)}</script>'
    if bundled:
        options = [
            "--bundle",
            "--minify",
            "--format=esm",
            "--outfile=bundle.js",
            "--log-level=error",
        ]
        subprocess.run([TOOLS / "esbuild", "main.js", *options], cwd=project, check=True)
        head = ""
    script = "bundle.js" if bundled else "main.js"
    (project / "index.html").write_text(f'{head}<script type="module" src="{script}"></script>')
    with hosted(project) as address, browser.new_page() as page:
        workers = []
        page.on("worker", lambda worker: workers.append(worker))
        page.goto(address)
        assert page.wait_for_function("globalThis.outcome").json_value() == OUTCOME
        assert workers


def test_the_manuals_front_end_plays_a_game_to_a_win(project, browser):
    manual = (ROOT / "docs" / "front-ends.md").read_text("utf-8")
    (project / "index.html").write_text(
        re.search(r"```html\n(.*?)```", manual, re.DOTALL)[1], "utf-8"
    )
    with hosted(project) as address, browser.new_page() as page:
        page.goto(address)
        for _ in range(100):
            page.wait_for_function("document.querySelector('button, h2')")
            if page.locator("h2").count():
                break
            page.locator("button:has-text('★')").click()
        assert page.locator("h2").inner_text() == "You won!"
