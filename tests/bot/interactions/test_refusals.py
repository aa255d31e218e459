"""A refusal is private, changes nothing and rolls no dice; the table fails a test on any unscripted die."""

import contextlib
import logging
import sqlite3

import pytest

from bot.storage.engine import database
from tests.bot.table import FIRST, LAST, Answer

GM_COMMANDS = {
    "inimigo adicionar": {"nome": "Ogro"},
    "inimigo atacar": {},
    "dano": {"alvo": "Alvo", "pontos": 1},
    "curar": {"alvo": "Ana", "pontos": 1},
    "condicao": {"alvo": "Alvo", "nome": "Cego"},
    "desfazer": {},
    "combate remover": {"quem": "Alvo"},
    "combate mestre": {},
    "combate editar": {"quem": "Ana", "pv": 99},
    "combate encerrar": {},
    "combate exportar": {"formato": "md"},
    "mapa criar": {"largura": 5, "altura": 5},
    "mapa posicionar": {"quem": "Ana", "casa": "A1"},
    "mapa terreno": {"tipo": "parede", "casas": "A1"},
    "mapa apagar": {},
    "simular": {},
}
ADMIN_COMMANDS = {
    "campanha criar": {"nome": "Nova"},
    "campanha usar": {"nome": "Padrão"},
    "campanha mestre": {},
    "campanha regras": {"dano_minimo": True},
    "campanha idioma": {"idioma": "en"},
    "campanha exportar": {},
    "campanha importar": {"arquivo": ("c.json", b"{}")},
    "campanha apagar": {},
    "esquecer servidor": {},
    "arma criar": {"nome": "Foice", "grupo": "leve"},
    "bestiario criar": {"nome": "Saci"},
    "traco criar": {"nome": "Forte"},
} | {
    f"{kind} {verb}": options
    for kind in ("arma", "bestiario", "traco")
    for verb, options in {
        "editar": {"nome": "A"},
        "remover": {"nome": "A"},
        "importar": {"arquivo": ("a.csv", b"nome\nA")},
        "exportar": {"formato": "csv"},
    }.items()
}


async def test_a_player_cannot_run_the_fight_nor_its_gm_the_campaign(table):
    await table.duel()
    before = await table.rows()
    for command, options in GM_COMMANDS.items():
        answer = await table.ana.slash(command, **options)
        assert answer.private and "Só o Mestre" in answer, command
    for command, options in ADMIN_COMMANDS.items():
        answer = await table.gm.slash(command, **options)
        assert answer.private and "Gerenciar servidor" in answer, command
    assert await table.rows() == before


async def test_without_an_open_fight_its_commands_point_to_opening_one(table):
    commands = {"focar": {}, "proximo": {}, "combate painel": {}, "mapa ver": {}, "mover": {}} | {
        name: options
        for name, options in GM_COMMANDS.items()
        if name not in ("simular", "desfazer", "combate exportar")
    }
    for _never_and_no_longer in range(2):
        for command, options in commands.items():
            answer = await table.gm.slash(command, **options)
            way_out = "/campanha mestre" if command in ("dano", "curar", "condicao") else "/combate iniciar"
            assert answer.private and way_out in answer, command
        await table.gm.slash("combate iniciar")
        await table.gm.slash("combate encerrar")


async def test_an_action_that_the_rules_forbid_says_why(table):
    await table.gather([(table.ana, FIRST), (table.bia, LAST)], quantidade=2)
    assert "ainda não começou" in await table.refused(table.ana.slash("atacar"))
    await table.gm.slash("proximo")
    await table.gm.slash("dano", alvo="Alvo 2", pontos=20)
    for person, command, options, reason in (
        (table.bia, "atacar", {}, "Não é a vez de **Bia**"),
        (table.admin, "atacar", {}, "/iniciativa"),
        (table.ana, "atacar", {"alvo": "Ana"}, "próprio alvo"),
        (table.ana, "atacar", {"alvo": "Alvo 2"}, "já caiu"),
        (table.ana, "atacar", {"alvo": "Dragão"}, "Não encontrei **Dragão**"),
        (table.ana, "atacar", {"arma": "Espada"}, "Qual deles? **Espada longa**, **Espada curta**"),
        (table.ana, "distrair", {"alvo": "Bia"}, "mesmo lado"),
        (table.ana, "sacar", {"arma": "Espada longa"}, "já empunha"),
        (table.ana, "sacar", {"arma": "raio"}, "Não é preciso sacar"),
        (table.gm, "focar", {"quem": "Alvo 2", "livre": True}, "caiu"),
        (table.gm, "inimigo atacar", {}, "não podem agir agora"),
        (table.gm, "combate iniciar", {}, "já tem um combate"),
    ):
        assert reason in await table.refused(person.slash(command, **options))
    await table.ana.slash("focar")
    await table.ana.slash("desviar")
    assert "não tem mais Ações" in await table.refused(table.ana.slash("atacar"))


async def test_a_value_past_a_limit_is_refused_by_naming_the_limit(table):
    await table.duel()
    before = await table.rows()
    for command, options, limit in (
        ("inimigo adicionar", {"nome": "x" * 51}, "50"),
        ("inimigo adicionar", {"nome": "\u200b"}, "em branco"),
        ("inimigo adicionar", {"nome": "Ogro", "pv": 1000}, "999"),
        ("inimigo adicionar", {"nome": "Ogro", "dados": 4}, "3"),
        ("inimigo adicionar", {"nome": "Ogro", "quantidade": 99}, "100"),
        ("inimigo adicionar", {"nome": "Ogro", "quantidade": 0}, "100"),
        ("acao", {"descricao": "x" * 1501}, "1500"),
        ("atacar", {"quem": "Ana", "extra": -1}, "999"),
        ("dano", {"alvo": "Ana", "pontos": -1}, "999"),
        ("curar", {"alvo": "Ana", "pontos": 2**53 - 1}, "999"),
        ("combate editar", {"quem": "Ana", "pv": 0}, "999"),
        ("condicao", {"alvo": "Ana", "nome": "Cega", "rodadas": 0}, "de 1 a"),
        ("mapa criar", {"largura": 53, "altura": 5}, "52"),
        ("ficha criar", {"nome": "Lia", "pv": 0}, "mínimo 1"),
        ("arma criar", {"nome": "Foice", "grupo": "leve", "alcance": 0.0}, "maior que 0"),
        ("descansar", {"horas": 0}, "de 1 a"),
        ("simular", {"lutas": 0}, "de 1 a"),
    ):
        answer = await table.admin.slash(command, **options)
        assert answer.private and limit in answer, (command, answer)
    assert await table.rows() == before


async def test_direct_messages_offer_only_what_needs_no_server(table):
    user = table.env.create_user("Solo")
    assert set(user.available_commands()) == {"rolar", "teste", "ajuda"}
    assert "Como jogar" in Answer(await user.slash("ajuda"))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_locked_database_is_answered_privately_and_play_resumes(impatient, table):
    await table.duel()
    with contextlib.closing(sqlite3.connect(table.url.removeprefix("sqlite:///"))) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "ocupado" in await table.refused(table.ana.slash("atacar"))
        assert "ocupado" in await table.refused(table.ana.tap("Focar"))
    assert "**Ana** foca" in await table.ana.slash("focar")


async def test_an_unexpected_failure_is_logged_answered_privately_and_leaves_no_trace(table, caplog):
    await table.duel()
    before = await table.rows()
    # With no faces scripted the dice raise, and the newcomer's sheet has been written by then.
    for attempt in (lambda: table.bia.slash("iniciativa"), lambda: table.ana.tap("Atacar")):
        answer = await attempt()
        assert answer.private and "Algo deu errado" in answer and "did not expect" not in answer
    assert await table.rows() == before
    assert len([record for record in caplog.records if record.levelno == logging.ERROR]) == 2
    caplog.clear()
