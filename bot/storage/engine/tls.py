"""Verifying a PostgreSQL server's certificate and name, in place of `channel_binding=require`.

Channel binding protects a connection from an impostor, and asyncpg does not implement it. Verification gives
that protection. It uses the system's root certificates, unless `PGSSLROOTCERT` names a file of others.
"""

import os
import ssl
import sys

from sqlalchemy import URL

from bot.i18n import _
from bot.problem import Problem

VERIFIED = "verified"
"""The `ssl` option of an address that asks for this. No driver accepts it, so it cannot be ignored."""
_SYSTEM = "system"
"""The value of `PGSSLROOTCERT` that means the system's roots, from PostgreSQL 16 on."""


def asyncpg_options(url: URL) -> dict[str, object]:
    """The connection arguments that replace the address's `ssl` option, if it is `VERIFIED`."""
    if url.query.get("ssl") != VERIFIED:
        return {}
    if not (roots := _named_roots()):
        return {"ssl": _system_context()}
    try:
        ssl.create_default_context(cafile=roots)
    except OSError as error:
        raise Problem(
            _(
                "I cannot read certificates from {path}: {error}. Check PGSSLROOTCERT.",
                path=roots,
                error=error,
            )
        ) from None
    return {"ssl": "verify-full"}


def libpq_environment(url: URL) -> dict[str, str]:
    """The environment variables that give PostgreSQL's own tools the address's `ssl` option."""
    mode = url.query.get("ssl")
    if mode != VERIFIED:
        return {"PGSSLMODE": str(mode)} if mode else {}
    roots = _named_roots() or ssl.get_default_verify_paths().cafile or _SYSTEM
    return {"PGSSLMODE": "verify-full", "PGSSLROOTCERT": roots}


def _named_roots() -> str | None:
    named = os.environ.get("PGSSLROOTCERT")
    return None if named == _SYSTEM else named


def _system_context() -> ssl.SSLContext:
    if sys.platform == "darwin" or sys.platform == "win32":
        import truststore

        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return ssl.create_default_context()
