"""The sockets that the server listens on."""

import errno
import os
import socket

from django.core.management import CommandError


def bind(host: str | None, port: int, *, flag: str = "") -> list[socket.socket]:
    """With no host, on every address. `flag` is the one by which to choose another port."""
    hosts = [host] if host else ["0.0.0.0", "::"] if socket.has_dualstack_ipv6() else ["0.0.0.0"]
    try:
        return [_bound(each, port, beside_ipv4=not host) for each in hosts]
    except (OSError, OverflowError) as error:
        move = f", or choose another {flag}" if flag else ""
        sentences = {
            errno.EADDRINUSE: f"Port {port} is taken by another program: stop that one{move}.",
            errno.EACCES: f"This user may not open port {port}: run `install` as root{move}.",
        }
        other = f"Cannot listen on {hosts[0]}:{port} ({error}). Choose another --host or {flag}."
        raise CommandError(sentences.get(getattr(error, "errno", 0), other)) from error


def _bound(host: str, port: int, *, beside_ipv4: bool) -> socket.socket:
    """It listens only when all is ready."""
    # Naming the protocol lets asyncio turn Nagle's delay off for each connection.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if beside_ipv4 and family == socket.AF_INET6:
        listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
    listener.bind((host, port))
    return listener
