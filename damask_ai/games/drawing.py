"""Pieces of a game's SVG, and colour for its picture in a terminal.

The web page's content security policy allows neither styles nor scripts in a picture, so all is in attributes.
"""

from collections.abc import Iterable
from html import escape

__all__ = ["clickable", "document", "element", "painted", "text"]

PAPER = "#faf5ea"
INK = "#2b2622"
_FONT_SIZE, _LINE_HEIGHT, _MARGIN = 14, 18, 12
_CHARACTER_WIDTH = 0.61 * _FONT_SIZE


def element(name: str, *children: str, **attributes: object) -> str:
    """`children` are markup. `_` in an attribute's name is written `-`, and one that is None is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_value(value)}"' for key, value in attributes.items() if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def text(words: str, x: float, y: float, **attributes: object) -> str:
    return element("text", escape(words), x=x, y=y, **attributes)


def clickable(prefix: str, label: str, *children: str, exact: bool = False) -> str:
    """In the web page, a click narrows the legal actions to those whose notation starts with the words of `prefix`.

    With `exact`, it chooses the action that is written as `prefix`, and none that goes on from there.
    """
    marks = {"data_actions": prefix, "data_exact": "" if exact else None}
    return element("g", element("title", escape(label)), *children, **marks)


def document(width: float, height: float, title: str, *children: str) -> str:
    """A whole picture. It has its own paper, so that it reads the same on a light page and a dark one."""
    return element(
        "svg",
        element("title", escape(title)),
        element("rect", width=width, height=height, rx=10, fill=PAPER),
        element("g", *children, fill=INK),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_value(width)} {_value(height)}",
        width=width,
        height=height,
        font_family="system-ui, sans-serif",
        font_size=_FONT_SIZE,
    )


def typewritten(title: str, picture: str) -> str:
    """A plain-text picture as a whole SVG."""
    lines = picture.splitlines() or [""]
    rows: Iterable[str] = (
        # SVG collapses ordinary spaces.
        text(line.replace(" ", "\N{NO-BREAK SPACE}"), _MARGIN, _MARGIN + _FONT_SIZE + row * _LINE_HEIGHT)
        for row, line in enumerate(lines)
    )
    width, height = max(map(len, lines)) * _CHARACTER_WIDTH, len(lines) * _LINE_HEIGHT
    return document(width + 2 * _MARGIN, height + 2 * _MARGIN, title, element("g", *rows, font_family="monospace"))


def painted(words: str, ink: str, ground: str) -> str:
    """For a terminal, in ANSI codes. The colours are `#rrggbb`."""
    fore, back = (";".join(map(str, bytes.fromhex(colour[1:]))) for colour in (ink, ground))
    return f"\x1b[38;2;{fore};48;2;{back}m{words}\x1b[0m"


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else escape(str(value))
