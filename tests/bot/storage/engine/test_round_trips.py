"""How many round trips to PostgreSQL a command takes before it is answered."""

import asyncio

import pytest

from bot.interactions.delivery.responder import Responder
from bot.storage import campaigns
from tests.bot.characters import bag, second_fight
from tests.bot.table import FIRST
from tests.loopback.relay import Relay

FORM_BUDGET = 12
"""At 60 ms each, these leave 0.4 s of the 1.2 s within which a form must open."""


@pytest.fixture
async def relay(postgres_url):
    async with Relay(postgres_url) as running:
        yield running


@pytest.fixture
def database_url(relay):
    return relay.url


@pytest.fixture
def trips(relay, monkeypatch):
    """Runs a command, and gives the trips up to its answer. The panel is refreshed later."""
    at_answer = []

    def noting(answer):
        def noted(*args):
            at_answer.append(relay.trips)
            return answer(*args)

        return noted

    for name in ("send", "ask"):
        monkeypatch.setattr(Responder, name, noting(getattr(Responder, name)))

    async def count(command):
        at_answer.clear()
        before = relay.trips
        await command
        return at_answer[0] - before

    return count


@pytest.mark.parametrize("pace", [{}, {"lembrete": "1h", "prazo": "2h"}], ids=["no pace", "paced"])
async def test_a_move_takes_at_most_six_trips(table, trips, pace):
    await table.duel(pv=99)
    await table.admin.slash("campanha ritmo", **pace)
    await table.gm.slash("dano", alvo="Ana", pontos=1)

    counts = [
        await trips(table.gm.slash("dano", alvo="Alvo", pontos=1)),
        await trips(table.ana.slash("atacar", [6, 6, 6])),
        await trips(table.ana.tap("Focar")),
        await trips(table.gm.slash("proximo")),
        await trips(table.gm.slash("dano", alvo="Ana", pontos=1)),
    ]

    assert max(counts) <= 6, counts
    assert await table.get("Alvo") < 98


@pytest.mark.parametrize(("fights", "for_a_new_kind"), [(1, 7), (2, 8)])
async def test_a_wound_a_potion_and_a_gift_take_at_most_six_trips(table, trips, fights, for_a_new_kind):
    """A gift of a kind that its receiver lacks takes two more, which measure the campaign's size.

    Each move's best round counts, since a statement that is new to the connection takes one trip more.
    """
    await table.ana.slash("ficha criar", nome="Ana")
    await table.ana.slash("bolsa", itens="9 Garrafada, 9 PO")
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("combate editar", quem="Ana", acoes=10)
    await table.gm.slash("proximo")
    if fights == 2:
        await second_fight(table, table.gm)

    rounds = []
    for _ in range(3):
        rounds.append([
            await trips(table.gm.slash("dano", alvo="Ana", pontos=1)),
            await trips(table.ana.slash("usar", poder="Garrafada", alvo="Ana")),
            await trips(table.ana.slash("dar", itens="1 PO", alvo="Bia")),
            await trips(table.ana.slash("dar", itens="1 PO", alvo="Bia")),
        ])  # fmt: skip
        await table.bia.slash("bolsa", itens="-2 PO")

    wound, potion, new_kind, gift = map(min, zip(*rounds, strict=True))
    assert max(wound, potion, gift) <= 6 and new_kind <= for_a_new_kind, rounds
    assert await bag(table) == {"Garrafada": 6, "PO": 3}


async def test_joining_ending_and_undoing_take_at_most_twelve_trips(table, trips):
    """In the first fight, each statement that is new to the connection takes one trip more."""
    await table.admin.slash("campanha ritmo", lembrete="1h", prazo="2h")
    for newcomer, most in ((table.ana, 19), (table.bia, 12)):
        await table.gm.slash("combate iniciar", inimigos="ogro")
        counts = [await trips(newcomer.slash("iniciativa", FIRST))]
        await table.gm.slash("dano", alvo="personagens", pontos=1)
        counts.append(await trips(table.gm.slash("combate encerrar")))
        counts.append(await trips(table.gm.slash("desfazer")))
        await table.gm.slash("combate encerrar")

        assert max(counts) <= most, counts


async def test_forms_open_in_time_even_the_first_time(table, trips):
    await table.gm.slash("combate iniciar")
    panel = await table.ana.slash("iniciativa", FIRST)
    for person, message, label in (
        (table.ana, await table.ana.slash("ficha ver"), "Editar"),
        (table.admin, await table.admin.slash("arma listar"), "Nova"),
        (table.gm, panel, "Pôr inimigos"),
    ):
        assert await trips(person.press(message, label)) <= FORM_BUDGET, label


async def test_connections_that_were_dropped_while_idle_go_unnoticed(relay, database, campaign):
    async def read():
        async with database.reading() as db:
            return await campaigns.of_guild(db, 1)

    async def write():
        async with database.writing(1) as db:
            return await campaigns.of_guild(db, 1)

    for work in (read, write):
        await asyncio.gather(*(read() for _ in range(5)))
        relay.forget_connections()
        assert await work() == [campaign]
