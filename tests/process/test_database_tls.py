"""`channel_binding=require`: the bot, `copy` and `backup` talk only to a server that proves who it is."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests import postgres
from tests.loopback.table import Table
from tests.process.support import on_one_loop

pytestmark = on_one_loop


def make_certificate(folder):
    """Write a self-signed certificate for 127.0.0.1, and its key. Returns the certificate's path."""
    names = ["-subj", f"/CN={folder.name}", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", folder / "server.key", "-out", folder / "server.crt"]
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", *names, *files]
    subprocess.run(command, check=True, capture_output=True)
    return str(folder / "server.crt")


@pytest.fixture(scope="module")
def server():
    """A PostgreSQL server with TLS: its address as Neon writes one, and its certificate."""
    if not postgres.binaries() or not shutil.which("openssl"):
        pytest.skip("install PostgreSQL and openssl")
    with postgres.Cluster() as cluster:
        cluster.stop()
        data = Path(cluster.folder, "db")
        certificate = make_certificate(data)
        if cluster.user:
            shutil.chown(data / "server.key", cluster.user)
        (data / "postgresql.auto.conf").write_text("ssl = on\n")
        cluster.start()
        yield f"{cluster.url}?sslmode=require&channel_binding=require", certificate


@pytest.fixture
def tools():
    return {"PATH": os.pathsep.join([str(postgres.binaries()), os.environ["PATH"]])}


# OpenSSL takes the system's root certificates from SSL_CERT_FILE.
@pytest.mark.parametrize("roots", ["PGSSLROOTCERT", "SSL_CERT_FILE"])
async def test_a_trusted_server_is_played_on_backed_up_and_copied(launch, server, tools, roots):
    url, certificate = server
    bot = await launch(DATABASE_URL=url, **tools, **{roots: certificate})
    assert await (await Table.at(bot).fight()).damage() == 0
    await bot.stop()
    assert [await bot.run("backup", "dump"), await bot.run("copy", "sqlite:///home.db")] == [0, 0]
    assert "channel_binding" not in bot.log


async def test_an_unknown_certificate_is_refused_with_the_way_out(program, server, tools):
    bot = await program(DATABASE_URL=server[0], **tools)
    assert await bot.run() == 1 and bot.discord.logins == 0
    assert "certificate verify failed" in bot.log and "PGSSLROOTCERT" in bot.log
    assert [await bot.run("backup", "dump"), await bot.run("copy", "sqlite:///home.db")] == [1, 1]
    assert bot.log.count("certificate verify failed") == 3


@pytest.mark.parametrize("roots", ["PGSSLROOTCERT", "SSL_CERT_FILE"])
async def test_a_trusted_certificate_for_another_name_is_refused(program, server, tools, roots):
    url, certificate = server
    bot = await program(DATABASE_URL=url.replace("127.0.0.1", "localhost"), **tools, **{roots: certificate})
    assert await bot.run() == 1 and "mismatch" in bot.log
    assert await bot.run("backup", "dump") == 1 and "does not match host name" in bot.log


async def test_named_roots_replace_the_systems(program, server, tmp_path):
    url, certificate = server
    bot = await program(DATABASE_URL=url, SSL_CERT_FILE=certificate, PGSSLROOTCERT=make_certificate(tmp_path))
    assert await bot.run() == 1 and "certificate verify failed" in bot.log


async def test_a_missing_file_of_roots_is_named(program, server):
    bot = await program(DATABASE_URL=server[0], PGSSLROOTCERT="missing.crt")
    assert await bot.run() == 1 and "missing.crt" in bot.log and "Traceback" not in bot.log


@pytest.mark.usefixtures("server")
async def test_a_server_without_tls_is_refused_whatever_the_sslmode(program):
    with postgres.Cluster() as plain:
        for sslmode in ("", "&sslmode=disable", "&sslmode=prefer"):
            bot = await program(DATABASE_URL=f"{plain.url}?channel_binding=require{sslmode}")
            assert await bot.run() == 1 and "rejected SSL" in bot.log
