"""How to get an optional library. We are not on PyPI, so the command names where we came from."""

import sys
from urllib.parse import urlparse
lazy import json
lazy from importlib import metadata, util
lazy from urllib.request import url2pathname

from mazegame.text import shell_command


def missing_extra(extra: str, library: str) -> str:
    return f"this needs {library}: install it with {install_command(extra)}"


def faster_with_numba() -> str:
    return f"Long runs are much faster with Numba: {install_command('fast')}"


def install_command(extra: str) -> str:
    try:
        origin = json.loads(metadata.distribution("mazegame").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    if "vcs_info" in origin:
        url = origin["url"].replace("file:///", "file://localhost/")  # older pips want a host
        what = [f"mazegame[{extra}] @ git+{url}"]
    else:
        editable = ["-e"] if origin.get("dir_info", {}).get("editable") else []
        what = [*editable, f"{url2pathname(urlparse(origin.get('url', '.')).path)}[{extra}]"]
    if util.find_spec("pip"):
        return shell_command(sys.executable, "-m", "pip", "install", *what)
    return shell_command("uv", "pip", "install", "--python", sys.executable, *what)
