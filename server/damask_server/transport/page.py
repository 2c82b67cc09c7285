"""The web page's files. They hold nothing secret, so they need no token."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

FOLDER = Path(__file__).parents[1] / "web"
# A system's own table of types can be wrong, and a browser refuses a module that has the wrong one.
MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def page_routes() -> list[Route]:
    """One for each file, so that no request's path reaches the file system."""
    files = [file for file in FOLDER.rglob("*") if file.suffix in MEDIA_TYPES]
    paths = {f"/web/{file.relative_to(FOLDER).as_posix()}": file for file in files}
    return [file_route(path, file) for path, file in {"/": FOLDER / "index.html", **paths}.items()]


def file_route(path: str, file: Path) -> Route:
    async def send(request: Request) -> Response:
        return FileResponse(file, headers=HEADERS, media_type=MEDIA_TYPES[file.suffix])

    return Route(path, send)
