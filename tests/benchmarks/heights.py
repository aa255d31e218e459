"""The height of the live message on a phone, for four players against six enemies."""

import simcord

from bot.demo.table import Table, open_table
from docs.scripts.camera import PHONE, camera_on
from tests.benchmarks.report import Report

MOST_PIXELS = 600
STEPS = ("After an attack", "After a volley", "After a breath on all four")


class _Dice:
    """Rolls the faces in `next`, and then fives, so that every attack hits."""

    def __init__(self) -> None:
        self.next: list[int] = []

    def roll(self, sides: int) -> int:
        return self.next.pop(0) if self.next else 5


async def measure(quick: bool) -> Report:
    report = Report("The live message on a phone", ["Table", *STEPS])
    for name, has_map in (("An 8 × 6 map", True), ("No map", False))[: 1 if quick else None]:
        pixels = await heights(has_map)
        report.add(name, *(f"{height} px" for height in pixels))
        report.require(max(pixels) <= MOST_PIXELS, f"{name}: at most {MOST_PIXELS} px")
    report.note = f"In simcord's page in Chromium, {PHONE} px wide. Each of the three calls the next player."
    return report


async def heights(has_map: bool) -> list[int]:
    """Play a round and a half, and measure the live message after each of `STEPS`."""
    dice, pixels = _Dice(), []
    async with open_table(dice) as table:
        gm, channel = table.gm, table.channel
        await _seat(table, has_map)
        async with camera_on(table) as camera:

            async def measure_live(result: simcord.InteractionResult) -> None:
                if result.response is None or "<@" not in result.response.content:
                    raise RuntimeError(
                        f"the step called nobody: {result.response and result.response.content}"
                    )
                [shot] = await camera.shoot(table.ana, result.response.id)
                pixels.append(shot.height)

            await table.ana.slash(channel, "focar")
            await measure_live(await table.ana.slash(channel, "atacar", alvo="Goblin 2"))
            for name, target in (("Beto", "Goblin 4"), ("Caio", "Goblin 4"), ("Davi", "Goblin 5")):
                await gm.slash(channel, "atacar", quem=name, alvo=target)
                await gm.slash(channel, "focar" if name == "Caio" else "desviar", quem=name)
            dice.next = [5, 1, 5, 1, 5, 5, 5, 5]
            await measure_live(await gm.slash(channel, "inimigo atacar"))
            for _player in range(4):
                await gm.slash(channel, "proximo")
            await gm.slash(channel, "inimigo atacar", quem="goblins")
            await gm.slash(channel, "focar", quem="Boitatá")
            dice.next = [5, 1, 2, 3, 1, 1, 4, 2]
            breath = {"quem": "Boitatá", "poder": "Rastro de fogo-fátuo", "alvo": "personagens"}
            await measure_live(await gm.slash(channel, "usar", **breath))
    return pixels


async def _seat(table: Table, has_map: bool) -> None:
    """Open a fight of four archers of 12 HP against five goblin archers and a Boitatá, at round 1."""
    gm, channel = table.gm, table.channel
    others = [channel.guild.add_member(table.env.create_user(name)) for name in ("Caio", "Davi")]
    await gm.slash(channel, "combate iniciar")
    await gm.slash(channel, "inimigo adicionar", nome="Goblin", pv=9, quantidade=5, arma="Arco")
    await gm.slash(channel, "inimigo adicionar", nome="Boitatá", acoes=2)
    for player in (table.ana, table.beto, *others):
        await player.slash(channel, "iniciativa", arma="Arco")
    await gm.slash(channel, "combate editar", quem="personagens", ordem="antes", pv=12)
    if has_map:
        await gm.slash(channel, "mapa criar", largura=8, altura=6)
        await gm.slash(channel, "mapa posicionar", quem="Boitatá", casa="E3")
    await gm.slash(channel, "proximo")
