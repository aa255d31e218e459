"""How long the costliest commands within the limits make another server's table wait."""

import asyncio
import json
import random
from collections.abc import AsyncIterator, Awaitable, Iterator
from dataclasses import replace
from itertools import cycle
from statistics import median

import psutil

from tests.benchmarks import costly_pictures, load, seeding, stage
from tests.benchmarks.report import Report
from tests.benchmarks.upload_memory import AT_ONCE, lay
from tests.loopback.exchange import Exchange
from tests.loopback.people import Channel, Person
from tests.loopback.process import BotProcess
from tests.loopback.table import Table

MOST_ATTACKS = 50
"""The longest wait that a command may cause, in ordinary attacks."""
MOST_STEP_MS = 300
"""The most CPU time that one step of a fight may take, with its storing and its reply."""

Trial = tuple[str, Awaitable[Exchange]]


class Step(str):
    """The name of a trial that is one step of a fight, and so is held to `MOST_STEP_MS`."""


async def measure(quick: bool) -> Report:
    report = Report(
        "What another table waits", ["Command", "Takes", "CPU", "Longest wait", "In attacks", "Memory"]
    )
    async with stage.running("bot.cli") as (bot,):
        veteran = await _with_a_past(bot, quick)
        # Several, since one person's attacks would reach the flood limit.
        bystanders = await load.seat(bot, 20, 10)
        usual = median(await load.one_by_one(bystanders * 3))
        for trials in (
            _of_a_long_past(veteran),
            _of_a_crowd(bot),
            _of_a_long_stun(bot),
            _of_full_bags(bot),
            _of_a_sheet_in_many_fights(bot),
            _of_many_triggers(bot),
            _of_wordy_traits(bot),
            _of_a_full_campaign(bot, 20 if quick else 500),
            _of_many_encounters(bot, 60 if quick else 500),
            _of_pictures(bot, 2 if quick else AT_ONCE),
        ):
            async for name, command in trials:
                await load.settle()
                reply, wait, growth, cpu = await _beside(bot, cycle(bystanders), command)
                report.add(
                    name,
                    f"{reply.seconds:.2f} s",
                    f"{cpu:.0f} ms",
                    f"{wait:.0f} ms",
                    f"{wait / usual:.0f}",
                    f"+{growth:.0f} MB",
                )
                report.require(wait <= MOST_ATTACKS * usual, f"{name} holds others up for {wait:.0f} ms")
                if isinstance(name, Step):
                    report.require(cpu <= MOST_STEP_MS, f"{name} takes {cpu:.0f} ms of CPU")
    report.note = f"An ordinary attack took {usual:.1f} ms. CPU includes the other table's attacks meanwhile."
    return report


async def _beside(
    bot: BotProcess, bystanders: Iterator[Table], command: Awaitable[Exchange]
) -> tuple[Exchange, float, float, float]:
    """The command's reply, the bystander's slowest attack, the most that memory grew, and CPU time in ms."""
    process, task = psutil.Process(bot.process.pid), asyncio.ensure_future(command)
    waits, memory = [], [process.memory_info().rss]
    started = sum(process.cpu_times()[:2])
    while not task.done() or len(waits) < 3:
        waits.append(await load.attack(next(bystanders)))
        memory.append(process.memory_info().rss)
    cpu = 1000 * (sum(process.cpu_times()[:2]) - started)
    return await task, max(waits), (max(memory) - memory[0]) / 1e6, cpu


async def _with_a_past(bot: BotProcess, quick: bool) -> Table:
    """Store 303 ended fights, and an open one whose log holds 45 MB."""
    table, url = await Table.at(bot).fight(10), bot.settings["DATABASE_URL"]
    for _ in range(30):
        await load.attack(table)
    await table.gm.slash("combate encerrar")
    await bot.stop()
    seeding.multiply_fight(url, 3 if quick else 302)
    await bot.start()
    await load.attack(await table.fight(10))
    await bot.stop()
    seeding.lengthen_log(url, 100 if quick else 75_000)
    await bot.start()
    return table


async def _of_a_long_past(table: Table) -> AsyncIterator[Trial]:
    yield "`/combate exportar`, 45 MB of log", table.gm.slash("combate exportar", formato="json")
    yield "`/combate registro`", table.gm.slash("combate registro")
    yield "`/esquecer eu`, after 303 fights and that log", table.ana.press("peleja:forget-me")
    yield "`/esquecer servidor`", table.admin.press("peleja:forget-server")


async def _of_a_crowd(bot: BotProcess) -> AsyncIterator[Trial]:
    table, expanding = Table.at(bot), ",".join("\ufdfa" * 28 + str(n % 10) for n in range(199))
    yield "A lineup of 6,000 characters", table.gm.slash("combate iniciar", inimigos="1 a e " * 1000)
    yield "A list of names that expand", table.ana.slash("ficha criar", nome="Ana", especialista=expanding)
    yield "`/rolar`, 1,000 dice", table.ana.slash("rolar", expressao="100#10d6kh3")
    await table.gm.slash("combate iniciar")
    await table.gm.slash("inimigo adicionar", nome="Muro", pv=999, dados=1, quantidade=10, aliado=True)
    await table.gm.slash("combate editar", quem="todos", ordem="depois")
    await table.gm.slash("inimigo adicionar", nome="Alvo", pv=9, dados=3, acoes=10, quantidade=90)
    await table.gm.slash("proximo")
    yield Step("`/inimigo atacar`, up to its limit"), table.gm.slash("inimigo atacar", vezes=10)
    await table.gm.slash("desfazer")
    yield Step("`/mapa criar`, 52 × 52 for 100"), table.gm.slash("mapa criar", largura=52, altura=52)
    await table.gm.slash("mapa terreno", tipo="parede", casas="Z1:Z50")
    yield Step("The same 90 enemies on it, past a wall"), table.gm.slash("inimigo atacar", vezes=10)
    yield Step("`/desfazer` of that"), table.gm.slash("desfazer")
    yield "`/mover`, with its picker", table.gm.slash("mover", quem="Muro 1", livre=True)
    yield Step("`/defesa`, 100 combatants"), table.gm.slash("defesa", alvo="todos", dano=1)
    yield Step("`/combate editar`, 100 combatants"), table.gm.slash("combate editar", quem="todos", pv=50)
    yield "`/simular`", table.gm.slash("simular")
    yield Step("`/combate remover`, 100 combatants"), table.gm.slash("combate remover", quem="todos")


async def _accepted(command: Awaitable[Exchange]) -> Exchange:
    """Fail unless the command worked, since a refusal is quick and would pass for a good result."""
    reply = await command
    assert reply.public, reply.text
    return reply


async def _suggested(typing: Awaitable[Exchange]) -> Exchange:
    """Fail unless autocomplete suggests something, since an empty list would pass for a good result."""
    reply = await typing
    assert reply.choices, "nothing was suggested"
    return reply


async def _with_campaign(bot: BotProcess, **lists: object) -> Table:
    table = Table.at(bot)
    campaign = json.dumps({"format": 1, "nome": "Cheia", **lists}).encode()
    await table.admin.slash("campanha importar", arquivo=campaign)
    return table


async def _of_a_long_stun(bot: BotProcess) -> AsyncIterator[Trial]:
    gm = Table.at(bot).gm
    await gm.slash("combate iniciar")
    await gm.slash("inimigo adicionar", nome="Troll", pv=999, quantidade=100)
    await gm.slash("proximo")
    stun = gm.slash("condicao", alvo="todos", nome="Sono", efeito="sem_acao", rodadas=100, dano_por_turno=1)
    yield Step("100 combatants stunned for 100 rounds, with damage"), _accepted(stun)
    yield Step("`/proximo` in that pause"), _accepted(gm.slash("proximo"))


async def _of_full_bags(bot: BotProcess) -> AsyncIterator[Trial]:
    gm = Table.at(bot).gm
    await gm.slash("combate iniciar", inimigos="100 goblins")
    names = [f"{'pó de é ' * 5}{a}{b}k" for a in "aeiou" for b in "srezoailun"]
    *earlier, last = (", ".join(names[first : first + 5]) for first in range(0, 50, 5))
    for items in earlier:
        await _accepted(gm.slash("dar", itens=items, alvo="todos"))
    yield Step("`/dar` that fills 100 bags"), _accepted(gm.slash("dar", itens=last, alvo="todos"))


async def _of_a_sheet_in_many_fights(bot: BotProcess) -> AsyncIterator[Trial]:
    ana = Table.at(bot).ana
    await ana.slash("ficha criar", nome="Ana", pv=50)
    in_each = [replace(ana, channel=Channel(ana.channel.guild)) for _ in range(6)]
    for here in in_each:
        await _accepted(here.slash("combate iniciar", inimigos="99 goblins"))
        joining = here.slash("iniciativa")
        if here is not in_each[-1]:
            await _accepted(joining)
    yield "Joining a sixth fight of 100 combatants, refused", _saying(joining, "<#")
    yield (
        Step("`/dano` on a sheet in five of them"),
        _accepted(in_each[0].slash("dano", alvo="Ana", pontos=1)),
    )
    yield Step("`/desfazer` of it"), _accepted(in_each[0].slash("desfazer"))


async def _of_many_triggers(bot: BotProcess) -> AsyncIterator[Trial]:
    falls = [
        {"nome": f"Q{n}", "gatilho": "ao_cair", "condicao": "Brilho", "cura": n // 19} for n in range(20)
    ]
    hits = [{"nome": f"A{n}", "gatilho": "ao_acertar", "dano": 1} for n in range(19)]
    hits.append({"nome": "Giro", "teste": "ataque", "alvos": "varios"})
    creatures = [
        {"nome": name, "pv": 1, "dados": 3, "poderes": [power["nome"] for power in powers]}
        for name, powers in (("Troll", falls), ("Heroi", hits))
    ]
    gm = (await _with_campaign(bot, poderes=falls + hits, bestiario=creatures)).admin
    await gm.slash("combate iniciar", inimigos="99 trolls")
    await gm.slash("inimigo adicionar", nome="Heroi", aliado=True)
    sweep = gm.slash("usar", poder="Giro", alvo="inimigos", quem="Heroi", livre=True)
    yield Step("A power on 99 enemies, with 20 triggers a side"), _accepted(sweep)
    await gm.slash("desfazer")
    yield Step("`/dano` on them"), _accepted(gm.slash("dano", alvo="inimigos", pontos=1))


async def _of_wordy_traits(bot: BotProcess) -> AsyncIterator[Trial]:
    traits = [
        {"nome": f"T{n}", "bonus_dano": 1, "quando": [f"condicao:{n}-{word:x>280}" for word in range(20)]}
        for n in range(20)
    ]
    creature = {"nome": "Prolixo", "pv": 999, "acoes": 10, "tracos": [trait["nome"] for trait in traits]}
    gm = (await _with_campaign(bot, tracos=traits, bestiario=[creature])).admin
    await gm.slash("combate iniciar")
    too_many = gm.slash("inimigo adicionar", nome="Prolixo", quantidade=100)
    yield Step("100 enemies with the longest `quando` lists, refused"), too_many
    yield Step("The 16 that fit"), _accepted(gm.slash("inimigo adicionar", nome="Prolixo", quantidade=16))
    await gm.slash("combate editar", quem="Prolixo 1", aliado=True)
    await gm.slash("condicao", alvo="todos", nome="Marca")
    await gm.slash("proximo")
    yield Step("Their attacks"), _accepted(gm.slash("inimigo atacar", vezes=10))


async def _of_many_encounters(bot: BotProcess, size: int) -> AsyncIterator[Trial]:
    names = [f"Item {n:03}x" for n in range(size)]
    creatures = [{"nome": name, "pv": 30, "arma": name} for name in names]
    squads = [{"criatura": creature, "quantidade": 1} for creature in creatures]
    table = await _with_campaign(
        bot,
        armas=[{"nome": name, "grupo": "leve"} for name in names],
        tracos=[{"nome": name, "bonus_dano": 1} for name in names],
        poderes=[{"nome": name, "dano": 1} for name in names],
        bestiario=creatures,
        encontros=[{"nome": name, "grupos": squads[n % (size - 48) :][:48]} for n, name in enumerate(names)],
    )
    yield (
        f"Typing a weapon, with {size} encounters of 48 squads",
        _suggested(table.ana.suggest("ficha criar", "especialista", "it")),
    )
    yield "Typing an encounter there", _suggested(table.admin.suggest("encontro ver", "nome", "it"))
    await table.gm.slash("combate iniciar")
    yield Step("A first `/iniciativa` there"), _accepted(table.ana.slash("iniciativa"))


async def _of_a_full_campaign(bot: BotProcess, size: int) -> AsyncIterator[Trial]:
    table, rng = Table.at(bot), random.Random(1)
    names = [f"{n:ç>50}" for n in range(size)]
    creatures = [
        {"nome": name, "arma": name, "tracos": rng.sample(names, 20), "poderes": names[:20]} for name in names
    ]
    sheets = [creature | {"especialista": rng.sample(names, 20)} for creature in creatures]
    campaign = {
        "format": 1,
        "nome": "Cheia",
        "armas": [{"nome": name, "grupo": "leve"} for name in names],
        "tracos": [{"nome": name, "descricao": "ç" * 300, "efeito": "rerrolar"} for name in names],
        "poderes": [
            {"nome": name, "descricao": "ç" * 300, "gatilho": "ao_acertar", "teste": "ataque"}
            for name in names
        ],
        "bestiario": creatures,
        "fichas": [{"ficha": sheet, "dono": str(n + 1), "pv_atual": 1} for n, sheet in enumerate(sheets)],
    }
    whole, part = (json.dumps(data, ensure_ascii=False).encode() for data in (campaign, creatures[:200]))
    admin = table.admin
    yield f"`/campanha importar`, {len(whole) / 1e6:.0f} MB", admin.slash("campanha importar", arquivo=whole)
    yield "`/ficha listar`, 500 sheets", admin.slash("ficha listar")
    yield "`/bestiario listar`, 500 creatures", admin.slash("bestiario listar")
    yield "`/descansar todos`", admin.slash("descansar", todos=True)
    yield "`/bestiario importar`, 1 MB", admin.slash("bestiario importar", arquivo=part)
    yield "`/traco remover`", admin.slash("traco remover", nome=names[0])
    yield "A lineup of 100 of its creatures", admin.slash("combate iniciar", inimigos=", ".join(names[:100]))
    await _accepted(admin.slash("combate editar", quem=names[0], aliado=True, pv=999, ordem="depois"))
    await admin.slash("combate editar", quem="inimigos", acoes=10, dados=3)
    await admin.slash("proximo")
    yield (
        Step("Their attacks, with 20 Traits and 20 triggered powers each"),
        admin.slash("inimigo atacar", vezes=10),
    )
    yield "`/encontro salvar` of them", admin.slash("encontro salvar", nome="Cheio")
    yield "`/campanha exportar`", admin.slash("campanha exportar")


async def _of_pictures(bot: BotProcess, at_once: int) -> AsyncIterator[Trial]:
    tables = [Table.at(bot) for _ in range(at_once)]
    for table in tables:
        await table.gm.slash("combate iniciar")
    gm, heaviest = tables[0].gm, costly_pictures.heaviest()
    yield "A picture of 1 × 25,000,000 pixels, refused", _saying(lay(gm, costly_pictures.thread()), "pixels")
    yield "A WebP of 60 megapixels", _accepted(lay(gm, costly_pictures.webp_photo()))
    yield "A map of 40 × 40 squares of 140 px", _accepted(lay(gm, costly_pictures.battle_map()))
    yield f"{at_once} uploads of 20 MB at once", _slowest([_accepted(lay(t.gm, heaviest)) for t in tables])
    for count, side in ((15, 950), (5000, 8)):
        campaign = costly_pictures.campaign(count, side)
        importing = Table.at(bot).admin.slash("campanha importar", arquivo=campaign)
        yield f"`/campanha importar`, with {count:,} pictures", _saying(importing, "Cheia")
    # Each fight has another GM, so that only the campaign's size can refuse a map.
    for seed in range(30):
        gm = Person(bot.discord, Channel(tables[0].gm.channel.guild), "Mestre")
        await gm.slash("combate iniciar")
        if not (await lay(gm, upload := costly_pictures.noisy_map(seed))).public:
            break
    yield "A map for a campaign full of open fights' maps, refused", _saying(lay(gm, upload), "<#")


async def _saying(command: Awaitable[Exchange], words: str) -> Exchange:
    """Fail unless the reply has these words, since another outcome would pass for a good result."""
    reply = await command
    assert words in reply.text, reply.text
    return reply


async def _slowest(commands: list[Awaitable[Exchange]]) -> Exchange:
    return max(await asyncio.gather(*commands), key=lambda reply: reply.seconds)
