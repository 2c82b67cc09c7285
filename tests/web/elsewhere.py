"""The page in Firefox, and from another network. .ci/full runs these; the second needs root."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

import damask_ai
from tests.command import ROOT
from tests.server.running import PATIENCE, running
from tests.web.browser import PHONE, STORE, chromium
from tests.web.test_play import CLICKS

KEPT = f"return JSON.parse(localStorage['{STORE}2/session/' + JSON.parse(sessionStorage['{STORE}2/current'])]).text"


def test_a_whole_game_in_firefox(server):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as firefox:
        wait = WebDriverWait(firefox, PATIENCE, poll_frequency=0.02)

        def found(selector):
            return firefox.find_elements(By.CSS_SELECTOR, selector)

        def first(selector):
            return wait.until(lambda _: found(selector))[0]

        def click(selector):
            first(selector).click()
            first('#board[aria-busy="false"]')

        firefox.set_window_size(1280, 900)
        firefox.get(f"http://127.0.0.1:{server.http_port}/")
        first('#board[aria-busy="false"]')
        click("#more")
        Select(first("dialog select")).select_by_value("0")
        click('dialog [aria-label="Close"]')
        click("#new")
        Select(first("[name=seasons]")).select_by_value("2")
        click("dialog [type=submit]")
        wait.until_not(lambda _: found("dialog"))
        first('#board[aria-busy="false"]')
        while not (game := damask_ai.read(before := firefox.execute_script(KEPT))).is_over:
            verbs = {str(action).split()[0] for action in game.legal_actions()}
            if "take" in verbs and len(found(".seat.to-move .gap")) < 2:
                click('[data-key="cube 0"]')
                click('[data-key="take 1 cw"]')
            else:
                click(".supply button" if "draw" in verbs else next(filter(found, CLICKS)))
            wait.until(lambda _, before=before: firefox.execute_script(KEPT) != before, first("#complaint").text)
        firefox.refresh()
        first("#controls tfoot")
        assert "seasons: 2" in game.position()
        assert [int(cell.text) for cell in found("#controls tfoot td")] == game.scores


def ip(*arguments):
    subprocess.run(["ip", *" ".join(arguments).split()], check=True)


@contextmanager
def home_network():
    """Two namespaces, a computer's and a phone's, that are joined to each other and to nothing else."""
    names = [f"damask-{os.getpid()}-{side}" for side in ("computer", "phone")]
    with ExitStack() as stack:
        for name in names:
            ip("netns add", name)
            stack.callback(ip, "netns delete", name)
        ip(f"-n {names[0]} link add wlan0 type veth peer name wlan0 netns {names[1]}")
        for host, name in enumerate(names, 1):
            ip(f"-n {name} address add 192.168.77.{host}/24 dev wlan0")
            ip(f"-n {name} link set wlan0 up")
            ip(f"-n {name} link set lo up")
        yield [["ip", "netns", "exec", name] for name in names]


def test_the_lan_link_opens_from_another_network_namespace():
    with home_network() as (computer, phone), running("--lan", prefix=computer) as server:
        (link,) = re.findall(r"http://\S+", server.process.stdout.readline())
        assert link.startswith("http://192.168.77.1:")
        subprocess.run([*phone, sys.executable, "-m", __name__, link], check=True, cwd=ROOT, timeout=3 * PATIENCE)


def play_on_a_phone(link):
    with chromium() as browser:
        page = browser.new_page(viewport=PHONE, has_touch=True)
        page.goto(link.partition("#")[0])
        expect(page.locator("#notice")).to_contain_text("needs its token")
        page.goto(link)
        assert not page.evaluate("isSecureContext")
        page.locator('#board[aria-busy="false"]').wait_for()
        page.locator(".supply button").first.tap()
        expect(page.locator("#moves")).to_contain_text("Player 1 draws")
        page.reload()
        expect(page.locator("#moves")).to_contain_text("Player 1 draws")


if __name__ == "__main__":
    play_on_a_phone(sys.argv[1])
