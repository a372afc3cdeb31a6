"""Gunicorn, embedded."""

import ctypes
import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import connections
from django.urls import reverse
from gunicorn.app.base import BaseApplication

from catalog.core.problems import BenchgridError

_M_ARENA_MAX = -8


def listen(host: str, port: int) -> socket.socket:
    """Take the port here, since gunicorn answers a busy one with a log of retries."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise BenchgridError(f"Cannot listen on {host} port {port}: {error}") from error
    # Else a small reply's body waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def admit_own_names(host: str, listener: socket.socket) -> str:
    """Let in requests for the names by which the listener is reached, and return its URL."""
    address, port = listener.getsockname()[:2]
    names = [host, address]
    if address in ("0.0.0.0", "::"):
        names = [socket.gethostname(), socket.getfqdn(), *_own_addresses(), *names]
    names = [f"[{name}]" if ":" in name else name for name in names]
    settings.ALLOWED_HOSTS += names
    return settings.PUBLIC_URL or f"http://{names[0]}:{port}"


def _own_addresses() -> list[str]:
    try:
        return socket.gethostbyname_ex(socket.gethostname())[2]
    except OSError:
        return []


def _share_heaps() -> None:
    """glibc gives threads heaps of their own, and each grows to the largest request it has met."""
    with suppress(AttributeError):  # Another C library.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)


class Server(BaseApplication):
    def __init__(self, listener: socket.socket) -> None:
        self.descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self.descriptor}",
            # A sync worker would be killed in the middle of a long download.
            "worker_class": "gthread",
            "workers": settings.SERVER_WORKERS,
            "threads": settings.SERVER_THREADS,
            "preload_app": True,
            "timeout": 120,
            "graceful_timeout": 20,
            "limit_request_line": 8190,
            "control_socket_disable": True,
            "loglevel": "warning",
            "accesslog": "-" if settings.SERVER_ACCESS_LOG else None,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from benchgrid.wsgi import application

        reverse("admin:index")  # Imports every view once, before the workers fork.
        str(settings.SECRET_KEY)  # A home that cannot hold the key fails now, not at a login.
        connections.close_all()  # A connection must not cross a fork.
        _share_heaps()
        return application
