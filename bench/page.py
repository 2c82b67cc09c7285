"""What a player waits for, timed in Chromium against a real server. With a folder, it also saves the docs' screenshots.

python -m bench.page [FOLDER]
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import damask_ai

HINTS = 7
# Milliseconds from a click until the page matches a selector and has been drawn.
TIMED_CLICK = """async ([id, selector]) => {
    const started = performance.now();
    document.getElementById(id).click();
    do await new Promise(requestAnimationFrame); while (!document.querySelector(selector));
    return performance.now() - started;
}"""


def show(page: Page, players: int, turns: int, name: str = "damask") -> None:
    """Opens a game after at least `turns` turns, with seat 1 to move or at its end."""
    game, bot = damask_ai.new_game(name, players=players, seed=7), damask_ai.Bot("club", 7)
    while not game.is_over and (turns > 0 or game.to_move != 1):
        bot.play_turn(game)
        turns -= 1
    seats = [{"name": "", "bot": "club" if seat else "", "hidden": False} for seat in range(players)]
    session = {"text": game.record(), "seats": seats, "atTable": False, "seed": 1, "marks": []}
    page.wait_for_selector('#board[aria-busy="false"]')
    page.evaluate("kept => localStorage.setItem('damask-ai/1/game', kept)", json.dumps(session))
    page.reload()
    page.wait_for_selector('#board[aria-busy="false"]')


def photograph(page: Page, folder: Path) -> None:
    for file, name, turns in ("playing.png", "damask", 14), ("carcassonne.png", "carcassonne", 36):
        show(page, 2, turns, name)
        page.click("#hint")
        page.wait_for_selector('#hints[aria-busy="false"]')
        page.mouse.move(0, 0)
        page.screenshot(path=folder / file)


def measure(page: Page) -> None:
    show(page, players=2, turns=14)
    waits: list[float] = []
    for _ in range(HINTS):
        if waits:
            page.click("#hint")
        waits.append(page.evaluate(TIMED_CLICK, ["hint", "#hints li"]))
    print(f"first hint: median {statistics.median(waits):.0f} ms, longest of {HINTS} {max(waits):.0f} ms")
    for players in (2, 4):
        show(page, players, turns=1000)
        wait = page.evaluate(TIMED_CLICK, ["start-review", "#review progress[hidden]"])
        print(f"review, {players} players, {page.locator('.turns li').count()} turns: {wait / 1000:.1f} s")


def main(folder: str | None = None) -> None:
    command = [sys.executable, "-m", "damask_ai", "serve", "--port", "0", "--http-port", "0", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            [address] = re.findall(r"http://\S+", server.stdout.readline() if server.stdout else "")
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 820})
            page.goto(address)
            measure(page)
            if folder:
                photograph(page, Path(folder))
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
