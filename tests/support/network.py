"""Keeps the tests' own process on loopback."""

import ipaddress
import socket


def check(host):
    try:
        local = ipaddress.ip_address(host).is_loopback
    except ValueError:
        local = host in (None, "", "localhost")
    if not local:
        raise RuntimeError(f"Tests may reach only loopback, not {host}.")


def block(monkeypatch):
    """Refuse other hosts before anything is sent or looked up."""
    connect, look_up = socket.socket.connect, socket.getaddrinfo

    def guarded_connect(self, address):
        if isinstance(address, tuple):
            check(address[0])
        return connect(self, address)

    def guarded_look_up(host, *arguments, **options):
        check(host)
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
    monkeypatch.setattr(socket, "getaddrinfo", guarded_look_up)
    monkeypatch.setenv("no_proxy", "*")
