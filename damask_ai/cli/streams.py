"""The standard streams' encodings, so that no command fails on what it prints or is typed."""

import io
import sys


def escape_what_cannot_be_encoded() -> None:
    """Text for people keeps the stream's encoding, and shows a character that it lacks as `\\u0141`."""
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "backslashreplace"), (sys.stderr, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def print_as_file() -> None:
    """For a game file, a CSV file or a picture, which must lose nothing: standard output becomes UTF-8."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def can_print(text: str) -> bool:
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding) == text
