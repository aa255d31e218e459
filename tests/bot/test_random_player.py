"""Several people, in several channels, type anything and press any button that they have ever seen."""

import os
import random
from collections import Counter
from typing import NamedTuple

import pytest
from sqlalchemy import select

from bot.storage import documents, fights, sheets, tables
from rules import RandomDice
from tests.bot.table import is_private, parts_of

SEEDS = range(1, 1 + int(os.environ.get("TEST_SEEDS", "1")))
"""Set `TEST_SEEDS` to play more games."""
NAMES = ("Ana", "Bia", "Caio")
TARGETS = (*NAMES, *NAMES, "lobos", "todos", "inimigos", "Lobo 1-2", "Lobo 1", "ogro", "ninguém")
ITEMS = ("PO", "2 PO", "tocha", "2 tochas, PO", "Garrafada", "2 garrafadas", "Raio")
CHANGE_NO_STATE = ("iniciativa", "combate iniciar", "mapa criar", "poder editar")
MAY_CHANGE_ITEMS = ("dar", "bolsa", "usar", "poder dar", "desfazer", None)


class World(NamedTuple):
    """Each sheet and each fight, by its id."""

    sheets: dict
    fights: dict

    @property
    def states(self):
        """Each sheet's state and listed powers, with its lists in no order."""
        return {
            id_: (s.state.but(conditions=set(s.state.conditions), bag=set(s.state.bag)), set(s.entry.powers))
            for id_, s in self.sheets.items()
        }

    @property
    def bags(self):
        return {id_: set(sheet.state.bag) for id_, sheet in self.sheets.items()}

    @property
    def stock(self):
        """The items of the sheets, and of the combatants who have none, added up by their first letters."""
        everyone = [c for f in self.fights.values() for c in (*f.fight.combatants, *f.fight.departed)]
        bags = [c.bag for c in everyone if not (c.origin and c.origin.sheet in self.sheets)]
        return stock_of([*bags, *self.bags.values()])


def stock_of(bags):
    return Counter(item.name[:2] for bag in bags for item in bag for _ in range(item.amount))


async def checked_world(table):
    """Read everything, and check that each open fight's document agrees with its characters' sheets."""
    async with table.env.bot.database.reading() as db:
        everyone = {sheet.id: sheet for sheet in await sheets.of_campaign(db, 1)}
        ids = list(await db.scalars(select(tables.fights.c.id)))
        stored = {id_: await fights.by_id(db, id_) for id_ in ids}
    held = [
        (c, f.id)
        for f in stored.values()
        if f.is_open
        for c in documents.load_fight(f.document).combatants
        if c.origin and c.origin.sheet in everyone
    ]
    index = {(sheet.id, fight.id) for sheet in everyone.values() for fight in sheet.fights}
    assert index == {(c.origin.sheet, fight) for c, fight in held}
    for c, _fight in held:
        assert_agreement(c, everyone[c.origin.sheet].state)
    for id_, sheet in everyone.items():
        state = sheet.state
        assert 0 <= state.hp <= state.max_hp and not (state.hp and (state.dying or state.dead))
        assert state.temporary is None or (id_, state.temporary.fight) in index
        assert all(i.amount > 0 for i in state.bag) and len({i.name[:2] for i in state.bag}) == len(state.bag)
    return World(everyone, stored)


def assert_agreement(c, state):
    assert (c.hp, c.max_hp, c.dying, c.dead) == (state.hp, state.max_hp, state.dying, state.dead)
    assert (c.spent, c.bag) == (state.spent, state.bag)
    carried = {power.name: power.uses_left(c) for power in c.sheet.powers if power.carried}
    assert carried.get("Garrafada", 0) == stock_of([state.bag])["Ga"]
    has_bolt = any(power.name == "Raio" and not power.carried for power in c.sheet.powers)
    assert has_bolt or ("Raio" in carried) == any(item.granted and item.name == "Raio" for item in state.bag)
    shown = {held.but(fresh=False, giver=None) for held in c.conditions}
    assert {held for held in shown if held.lasts} <= set(state.conditions) <= shown


def any_command(rng, own):
    target, name = rng.choice(TARGETS), rng.choice(NAMES)
    plays = [
        ("atacar", {}),
        ("atacar", {"alvo": target}),
        ("teste", {"secreto": True}),
        ("descansar", {"horas": 1}),
        ("usar", {"poder": "Benzedura", "alvo": name}),
        ("defesa", {}),
        ("descansar", {}),
        ("usar", {"poder": "Garrafada"}),
        ("usar", {"poder": "Laço de cipó"}),
        ("dar", {"itens": rng.choice(ITEMS), "alvo": target}),
        ("bolsa", {"itens": rng.choice(["", "-"]) + rng.choice(ITEMS)}),
        ("estabilizar", {"alvo": name}),
        ("ficha editar", {"pv": rng.randint(3, 9)}),
        ("ficha editar", {"novo_nome": f"{own} {rng.choice('XY')}"}),
        ("ficha editar", {"poderes": rng.choice(["Benzedura", "Laço de cipó, Benzedura", "-"])}),
        ("desfazer", {}),
        ("combate remover", {"quem": target}),
        ("proximo", {}),
    ]
    runs = [
        ("combate iniciar", {"inimigos": "1d4 lobos e 1 ogro"}),
        ("proximo", {}),
        ("dano", {"alvo": target, "pontos": rng.randint(1, 5)}),
        ("curar", {"alvo": target, "pontos": 2}),
        ("condicao", {"alvo": target, "nome": "Sono", "efeito": "sem_acao", "rodadas": 1}),
        ("inimigo atacar", {}),
        ("inimigo adicionar", {"nome": "Mapinguari", "oculto": True}),
        ("inimigo revelar", {"quem": "todos"}),
        ("defesa", {"alvo": target, "dano": 2}),
        ("combate editar", {"quem": target, "pv": rng.randint(1, 12)}),
        ("combate remover", {"quem": target}),
        ("mapa criar", {"largura": 4, "altura": 4}),
        ("desfazer", {}),
    ]
    on_state = [
        ("combate iniciar", {"inimigos": "2 lobos"}),
        ("iniciativa", {"quem": name}),
        ("dano", {"alvo": name, "pontos": rng.randint(1, 6)}),
        ("curar", {"alvo": rng.choice([name, "personagens"]), "pontos": 3}),
        ("condicao", {"alvo": name, "nome": "Febre", "ate": rng.choice(["descanso", "removida"])}),
        ("condicao", {"alvo": name, "nome": "Febre", "remover": True}),
        ("condicao", {"alvo": name, "nome": "Azar", "efeito": "desvantagem", "rodadas": 2}),
        ("dar", {"itens": rng.choice(ITEMS), "alvo": rng.choice([name, "personagens"])}),
        ("dar", {"itens": rng.choice(ITEMS), "alvo": name, "quem": rng.choice(NAMES)}),
        ("poder dar", {"alvo": name, "nome": rng.choice(["Garrafada", "Benzedura", "Raio"])}),
        ("poder editar", {"nome": "Garrafada", "usos": rng.randint(1, 4)}),
        ("traco editar", {"nome": "Rijo", "pv": rng.randint(1, 4)}),
        ("desfazer", {}),
        ("combate encerrar", {}),
    ]
    return rng.choice(rng.choice([plays, plays, [("iniciativa", {})]] if own in NAMES else [runs, on_state]))


async def seat_players(table):
    """Give three players their sheets and some items. Returns everyone at the table, by name."""
    people = dict(zip(NAMES, (table.ana, table.bia, table.person("Caio")), strict=True))
    await table.admin.slash("campanha regras", testes_de_morte=True)
    await table.admin.slash("traco criar", nome="Rijo", pv=1)
    await table.admin.slash("poder criar", nome="Raio", dano=1, so_mestre=True)
    for name, player in people.items():
        await create_sheet(player, name)
    await table.admin.slash("dar", itens="9 PO, 3 tochas, 2 Garrafada, Raio", alvo="personagens")
    return people | {"Admin": table.admin, "GM": table.gm}


async def create_sheet(player, name):
    powers = "Benzedura, Laço de cipó"
    await player.slash("ficha criar", nome=name, pv=8, especialista="Arco", poderes=powers, tracos="Rijo")


async def replace_sheet(rng, table, people, world):
    """Delete a player's sheet, and then make a new one or import it again."""
    exported = await (await table.admin.slash("campanha exportar")).file()
    sheet = rng.choice(list(world.sheets.values()))
    name = sheet.name.split()[0]
    await people[name].slash("ficha apagar", nome=sheet.name)
    assert sheet.id not in (await checked_world(table)).sheets
    await create_sheet(people[name], name)
    if rng.random() < 0.5:
        await table.admin.slash("poder importar", arquivo=("poderes.csv", b"nome,usos\nGarrafada,3"))
    elsewhere = table.other_server()
    await elsewhere.slash("campanha importar", arquivo=("campanha.json", exported))
    async with table.env.bot.database.reading() as db:
        campaign = max(await db.scalars(select(tables.campaigns.c.id)))
        imported = {s.name: (s.state.hp, s.state.bag) for s in await sheets.of_campaign(db, campaign)}
    assert imported == {s.name: (s.state.with_temporary(None).hp, s.state.bag) for s in world.sheets.values()}


async def undo_at_once(table, channels, answer, before, after):
    """Have an admin undo the command that `answer` replied to. Returns whether there was a way to."""
    # A button may belong to another channel's fight.
    stepped = [
        f.channel
        for id_, f in after.fights.items()
        if id_ in before.fights and f.depth > before.fights[id_].depth
    ]
    offered = [
        (m, part) for m in answer.messages for part in parts_of(m) if "undo-entry" in part["custom_id"]
    ]
    if stepped:
        await table.admin.at(next(c for c in channels if c.id in stepped)).slash("desfazer")
    elif offered and not is_private(offered[0][0]):
        await table.admin.press_even_if_gone(*offered[0])
    else:
        return False
    return True


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_fails_and_every_sheet_agrees_with_its_fights(table, dice, seed):
    rng, seen, counts = random.Random(seed), [], Counter()
    dice.roll = RandomDice(seed).roll
    channels = [table.channel, *(table.guild.create_text_channel(name) for name in ("outra", "terceira"))]
    people, world = await seat_players(table), await checked_world(table)

    for turn in range(1, 400):
        await table.env.advance_time(0.1)
        if turn % 150 == 0:
            await replace_sheet(rng, table, people, world)
            world = await checked_world(table)
        name, channel, command = rng.choice([*people, "Admin"]), rng.choice(channels), None
        person = people[name].at(channel)
        offered = [(m, part) for reader, m, part in seen[-rng.choice((5, 999)) :] if reader in (None, name)]
        if offered and rng.random() < 0.25:
            answer = await person.press_even_if_gone(*rng.choice(offered))
        else:
            command, options = any_command(rng, name)
            answer = await person.slash(command, **options)
        assert "Algo deu errado" not in answer
        seen += [(name if is_private(m) else None, m, part) for m in answer.messages for part in parts_of(m)]

        before, world = world, await checked_world(table)
        counts["shared"] += any(len(sheet.fights) > 1 for sheet in world.sheets.values())
        if world.states == before.states or world.sheets.keys() != before.sheets.keys():
            continue
        assert command in MAY_CHANGE_ITEMS or world.bags == before.bags, answer
        if command == "dar" and "quem" in options:
            assert world.stock == before.stock, answer
        ended_a_turn = any(f.fight.turn != world.fights[id_].fight.turn for id_, f in before.fights.items())
        assert command not in CHANGE_NO_STATE or ended_a_turn, answer
        if rng.random() < 0.6 and await undo_at_once(table, channels, answer, before, world):
            world = await checked_world(table)
            assert world.states == before.states, answer
            counts["undone"] += 1
    assert counts["shared"] > 20 and counts["undone"] > 5, counts


def any_move_of_items(rng, own):
    """A command that may move items, but creates and destroys none."""
    name, items = rng.choice(NAMES), rng.choice(ITEMS)
    gift = ("dar", {"itens": items, "alvo": rng.choice([*NAMES, "personagens", "ogro"]), "quem": name})
    if own in NAMES:
        return rng.choice([
            ("dar", gift[1] | {"quem": own}),
            ("dar", gift[1] | {"quem": own}),
            ("iniciativa", {}),
            ("combate remover", {"quem": own}),
            ("ficha editar", {"novo_nome": f"{own} {rng.choice('XY')}", "poderes": "Benzedura"}),
            ("desfazer", {}),
        ])  # fmt: skip
    return rng.choice([
        gift,
        gift,
        ("dar", gift[1] | {"quem": "ogro"}),
        ("combate iniciar", {"inimigos": "ogro"}),
        ("combate encerrar", {}),
        ("proximo", {}),
        ("poder editar", {"nome": "Garrafada", "usos": rng.randint(1, 4)}),
        ("desfazer", {}),
        ("desfazer", {}),
    ])  # fmt: skip


@pytest.mark.parametrize("seed", SEEDS)
async def test_gifts_and_their_undos_in_any_order_conserve_every_item(table, dice, seed):
    rng, undos, moved = random.Random(seed), [], 0
    dice.roll = RandomDice(seed).roll
    channels = [table.channel, table.guild.create_text_channel("outra")]
    people = await seat_players(table)
    # A fight in this channel keeps `/desfazer` from taking back the items that the players start with.
    await table.admin.slash("combate iniciar")
    first = world = await checked_world(table)

    for _ in range(250):
        await table.env.advance_time(0.1)
        name = rng.choice([*people, "Admin", "Admin"])
        person = people[name].at(rng.choice(channels))
        if undos and rng.random() < 0.15:
            answer = await person.press_even_if_gone(*rng.choice(undos[-8:]))
        else:
            command, options = any_move_of_items(rng, name)
            answer = await person.slash(command, **options)
        assert "Algo deu errado" not in answer
        public = [m for m in answer.messages if not is_private(m)]
        undos += [(m, part) for m in public for part in parts_of(m) if ":undo" in part["custom_id"]]
        before, world = world, await checked_world(table)
        assert world.stock == first.stock, answer
        moved += world.bags != before.bags
    assert moved > 5
