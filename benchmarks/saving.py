"""How long it takes from saving a small scene until `preview` shows its picture, in a real browser."""

import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

_SAVES = 9
_SCENE = "pattern: [{{use: glider}}, {{use: eater, at: [7, 8]}}]\nstart: {0}\ncaption: Generation {0}\n"
# Keeps the time at which the next picture has been decoded.
_NEXT_PICTURE = """() => {
  const host = document.querySelector(".liferender-player");
  window.shown = new Promise((resolve) => host.addEventListener("picture", resolve, { once: true }))
    .then(() => host.shadowRoot.querySelector("#stage img").decode())
    .then(() => Date.now());
}"""


def _waited(scene: Path) -> float:
    from playwright.sync_api import sync_playwright

    scene.write_text(_SCENE.format(0))
    command = [Path(sys.executable).with_name("liferender"), "preview", scene, "--no-browser", "-q"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as preview:
        assert preview.stdout
        try:
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.goto(preview.stdout.readline().strip())
                waits = []
                for generation in range(1, _SAVES + 1):
                    page.locator("#ticks button").first.wait_for()
                    time.sleep(0.5)
                    page.evaluate(_NEXT_PICTURE)
                    saved = time.time()
                    scene.write_text(_SCENE.format(generation))
                    waits.append(page.evaluate("shown") / 1000 - saved)
                return float(median(waits))
        finally:
            preview.send_signal(signal.SIGINT)


if __name__ == "__main__":  # in a process of its own, so that the browser adds to nobody's memory
    print(_waited(Path(sys.argv[1])))
