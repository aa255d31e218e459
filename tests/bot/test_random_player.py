"""Several people, in several channels, type anything and press any button that they have ever seen."""

import random
import re

import pytest
from sqlalchemy import select

from bot.storage import log, tables
from rules import RandomDice
from rules.events import Attacked, Rewarded
from tests.bot.table import is_private, parts_of

MAX_HP = 9
NAMES = ("Ana", "Bia", "Caio")
TARGETS = (*NAMES, "lobos", "todos", "inimigos", "Lobo 1-2", "Lobo 1", "ogro", "ninguém")


class Ledger:
    """What each sheet's HP should be, from the fights' logs alone."""

    def __init__(self):
        self.hp = dict.fromkeys(NAMES, MAX_HP)
        self.states = {}
        """By fight, and then by step: each character's HP and its change so far, and what the step wrote."""

    def add(self, name, change):
        old, self.hp[name] = self.hp[name], max(0, min(MAX_HP, self.hp[name] + change))
        return self.hp[name] - old

    async def catch_up(self, db):
        for fight, version in await db.execute(select(tables.fights.c.id, tables.fights.c.version)):
            states = self.states.setdefault(fight, [({}, {})])
            for step in await log.steps(db, fight, len(states), version):
                states.append(self.after(states, step.events))

    def after(self, states, events):
        if events[0].kind == "concealed":
            return states[-1][0], {}
        if events[0].kind == "undone":
            for name, change in states[events[0].step][1].items():
                self.add(name, -change)
            return states[events[0].step - 1][0], {}
        cast, written = dict(states[-1][0]), {}
        for event in events:
            name = event.target if isinstance(event, Attacked | Rewarded) else getattr(event, "who", None)
            if event.kind == "ended":
                written = {n: self.add(n, change) for n, (_hp, change) in cast.items() if change}
            elif name not in NAMES:
                continue
            elif event.kind == "joined":
                cast[name] = cast.get(name, [self.hp[name]])[0], 0
            elif event.kind == "left":
                written[name], cast[name] = self.add(name, cast[name][1]), (cast[name][0], 0)
            elif health := getattr(event, "health", None):
                hp, change = cast[name]
                cast[name] = health.hp, change + (0 if event.kind == "edited" else health.hp - hp)
        return cast, written


def any_command(rng, is_gm):
    target, name = rng.choice(TARGETS), rng.choice(NAMES)
    plays = [
        ("atacar", {}),
        ("atacar", {"alvo": target}),
        ("teste", {"secreto": True}),
        ("descansar", {"horas": 1}),
        ("usar", {"poder": "Benzedura", "alvo": name}),
        ("defesa", {}),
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
    # Sheets change only when the wounded leave a fight, so half of the commands lead there.
    towards_wounds = [
        ("combate iniciar", {"inimigos": "2 lobos"}),
        ("dano", {"alvo": "personagens", "pontos": 2}),
        ("curar", {"alvo": "personagens", "pontos": 1}),
        ("combate encerrar", {}),
    ]
    return rng.choice(rng.choice([runs, towards_wounds] if is_gm else [plays, [("iniciativa", {})]]))


@pytest.mark.parametrize("seed", [1])
async def test_nothing_fails_and_every_sheet_agrees_with_the_logs(table, dice, seed):
    rng, ledger, seen = random.Random(seed), Ledger(), []
    dice.roll = RandomDice(seed).roll
    players = dict(zip(NAMES, (table.ana, table.bia, table.person("Caio")), strict=True))
    channels = [table.channel, table.guild.create_text_channel("outra")]
    for name, player in players.items():
        await player.slash("ficha criar", nome=name, pv=MAX_HP, especialista="Arco", poderes="Benzedura")

    for _ in range(400):
        await table.env.advance_time(0.1)
        name, channel = rng.choice([*NAMES, "GM", "GM"]), rng.choice(channels)
        person = players.get(name, table.admin).at(channel)
        offered = [(m, part) for reader, m, part in seen[-rng.choice((5, 999)) :] if reader in (None, name)]
        if offered and rng.random() < 0.35:
            answer = await person.press_even_if_gone(*rng.choice(offered))
        else:
            command, options = any_command(rng, name == "GM")
            answer = await person.slash(command, **options)
            if command == "descansar" and not answer.private:
                ledger.add(name, 1)
            if command == "usar" and "recupera" in answer and not answer.labels:
                ledger.add(options["alvo"], 2)
            # Between fights, the admin changes sheets directly, and the reply says to what.
            for who, hp in re.findall(r"\*\*(Ana|Bia|Caio)\*\*: \d → (\d)/9", answer.text):
                ledger.hp[who] = int(hp) if command in ("dano", "curar") else ledger.hp[who]
            if command == "defesa" and not answer.labels and " sofre " in answer:
                for who in re.findall(r"\*\*(Ana|Bia|Caio)\*\* sofre", answer.text):
                    ledger.add(who, -2)
        assert "Algo deu errado" not in answer
        seen += [(name if is_private(m) else None, m, part) for m in answer.messages for part in parts_of(m)]

        async with table.env.bot.database.reading() as db:
            await ledger.catch_up(db)
            stored = {
                row.key: MAX_HP if row.hp is None else row.hp
                for row in await db.execute(select(tables.sheets).where(tables.sheets.c.key != "admin"))
            }
        assert stored == {name.lower(): hp for name, hp in ledger.hp.items()}, answer
    assert sum(any(written.values()) for states in ledger.states.values() for _cast, written in states) > 3
