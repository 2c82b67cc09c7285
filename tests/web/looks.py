"""What every screen of the page must pass."""

import pytest

from tests.command import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
SMALLEST_TEXT, SMALLEST_TARGET = 12, 40
TOO_SMALL = """([leastText, leastTarget]) => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const shown = [...root.querySelectorAll("*")].filter((part) => part.checkVisibility());
  const hasText = (part) => [...part.childNodes].some((node) => node instanceof Text && node.data.trim());
  const scale = (part) => (part.getScreenCTM ? Math.hypot(part.getScreenCTM().a, part.getScreenCTM().b) : 1);
  const textSize = (part) => parseFloat(getComputedStyle(part).fontSize) * scale(part);
  const targetSize = (part) => {
    const { width, height } = (part.closest("label") ?? part).getBoundingClientRect();
    return Math.min(width, height);
  };
  const isTarget = (part) => part.matches("button, [role=button], summary, select, input");
  return shown
    .filter((part) =>
      (hasText(part) && textSize(part) < leastText - 0.1) || (isTarget(part) && targetSize(part) < leastTarget - 0.5))
    .map((part) => part.outerHTML.slice(0, 120));
}"""


def check_access(player):
    if not AXE.exists():
        pytest.skip("needs axe-core: run npm install")
    page = player.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(results => results.violations)")
    serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
    assert [(rule["id"], node["html"], node["failureSummary"]) for rule in serious for node in rule["nodes"]] == []
    wide = "[document.documentElement, ...document.querySelectorAll('dialog')].some(e => e.scrollWidth > e.clientWidth)"
    assert not page.evaluate(wide)


def check_sizes(player):
    assert player.page.evaluate(TOO_SMALL, [SMALLEST_TEXT, SMALLEST_TARGET]) == []
