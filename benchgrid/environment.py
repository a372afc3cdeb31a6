"""What the settings read from the environment and the data folder."""

import contextlib
import os
import secrets
import sys
import tempfile
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

import dj_database_url

BUSY_SECONDS = 60
"""How long a writer waits for SQLite's one write lock."""


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def number(name: str, default: int, minimum: int = 1) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < minimum:
        refuse(name, f"expected a whole number of at least {minimum}, not {value!r}")
    return int(value)


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        refuse(name, f"expected 1 or 0, not {value!r}")
    return value in ("1", "true", "yes", "on")


def refuse(name: str, reason: str) -> NoReturn:
    # Django answers an exception in the settings with a traceback.
    sys.exit(f"Error: {name}: {reason}.")


def home() -> Path:
    if folder := text("BENCHGRID_HOME"):
        return Path(folder).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("benchgrid", appauthor=False)


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3"}
    try:
        if url := text("DATABASE_URL"):
            config = dict(dj_database_url.parse(url))
    except ValueError:
        config = {"ENGINE": ""}
    if config["ENGINE"].endswith("sqlite3"):
        config.setdefault("NAME", str(folder / "benchgrid.sqlite3"))
        options = {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": BUSY_SECONDS,
        }
    elif config["ENGINE"].endswith("postgresql"):
        options = {"connect_timeout": 10}
    else:
        # The URL is not repeated, since it holds a password.
        refuse("DATABASE_URL", "expected postgresql://USER:PASSWORD@HOST/NAME, percent-encoded")
    return config | {
        "OPTIONS": options | config.get("OPTIONS", {}),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }


def public_url() -> tuple[str, str]:
    """The address at which users reach the site, if one is given, and its host."""
    url = text("BENCHGRID_URL").rstrip("/").lower()
    if not url:
        return "", "localhost"
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path:
            return url, parts.netloc.removesuffix(f":{parts.port}")
    refuse("BENCHGRID_URL", f"expected an address such as https://bench.example.com, not {url!r}")


def stored_secret(folder: Path) -> str:
    """The folder's secret key, made on first use and readable by its owner alone."""
    path = folder / "secret_key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole and never overwrites, so racing processes agree on one key.
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
