"""Drives the page in a real Chromium, as a player would."""

import copy
import json
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

import damask_ai

PATIENCE_MS = 60_000
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
STORE = "damask-ai/"
WORDS = {"K": "black", "R": "red", "D": "dark blue", "L": "light blue", "Y": "yellow", "P": "pink", "?": "unseen"}

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


def session(text, *bots, names=(), at_table=False):
    """A kept game. An empty bot is a person."""
    seats = [{"name": names[at] if names else "", "bot": bot, "hidden": False} for at, bot in enumerate(bots)]
    place = {"id": "kept", "game": "kept", "variation": "", "revision": 1, "updated": 0}
    return {**place, "text": damask_ai.read(text).record(), "seats": seats, "atTable": at_table, "seed": 1, "marks": []}


class Player:
    def __init__(self, browser, port, kept=None, *, path="", preferences=None, stored=None, **context):
        self.url = f"http://127.0.0.1:{port}/"
        stored = {"1/preferences": {"pace": 0, **(preferences or {})}, **(stored or {})}
        if kept:
            stored |= {"2/current": kept["id"], f"2/session/{kept['id']}": kept}
        items = [{"name": STORE + key, "value": json.dumps(value)} for key, value in stored.items()]
        state = {"cookies": [], "origins": [{"origin": self.url[:-1], "localStorage": items}]}
        self.context = browser.new_context(**{"viewport": DESKTOP, "storage_state": state, **context})
        self.context.set_default_timeout(PATIENCE_MS)
        self.page, self.faults = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda sent: self.url in sent.url or self.faults.append(sent.url))
        self.page.goto(self.url + path)

    def new_tab(self, path=""):
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        tab.page.on("pageerror", lambda error: self.faults.append(str(error)))
        tab.page.goto(self.url + path)
        return tab.settle()

    def __call__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        self('#board[aria-busy="false"]').wait_for(state="attached")
        return self

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def press(self, name, within=None):
        self.button(name, within).click()
        self.settle()

    def click(self, selector):
        self(selector).first.click()
        self.settle()

    def take(self, cube, way):
        self(f'[data-key="cube {cube - 1}"]').click()
        self.click(f'[data-key="take {cube} {way}"]')

    def pick(self, within, *names):
        """Taps a picker: once for a cube or a tile, and three times for a damask."""
        for name in names:
            for part in [name[0], name[1], name[3:]] if "-" in name else [name]:
                self.button(WORDS.get(part, part), within.locator(".palette")).click()

    @property
    def kept(self):
        """This tab's game, as it is stored."""
        read = "at => localStorage[at + 'session/' + JSON.parse(sessionStorage[at + 'current'])]"
        return json.loads(self.page.evaluate(read, STORE + "2/"))

    @property
    def library(self):
        """Every variation of every game."""
        stored = self.page.evaluate("({...localStorage})")
        return [json.loads(value) for key, value in stored.items() if key.startswith(STORE + "2/session/")]

    @property
    def game(self):
        return damask_ai.read(self.kept["text"])
