"""The demo's fight, set up with the commands that a table would use."""

from bot.demo.table import Table
from bot.i18n import Language, _, speaking

TERRAIN = {"parede": "E1:E2, E6", "cobertura": "C2, G5", "dificil": "E4:E5, F5"}
SQUARES = {"Ana": "D3", "Beto": "B2", "Goblin 1": "E3", "Goblin 2": "G4", "Ogro": "H5"}


async def stage(table: Table) -> None:
    """Round 1, with both players free to act and an enemy in reach of each, whatever the dice say."""
    gm, channel = table.gm, table.channel
    with speaking(Language.PORTUGUESE):
        title = _("Ambush in the ruins")
    await gm.slash(channel, "combate iniciar", inimigos="2 goblins, 1 ogro", titulo=title)
    await table.ana.slash(channel, "iniciativa", arma="Espada longa")
    await table.beto.slash(channel, "iniciativa", arma="Arco")
    await gm.slash(channel, "mapa criar", largura=9, altura=6)
    for name, square in SQUARES.items():
        await gm.slash(channel, "mapa posicionar", quem=name, casa=square)
    for kind, squares in TERRAIN.items():
        await gm.slash(channel, "mapa terreno", tipo=kind, casas=squares)
    for name in ("Ana", "Beto"):
        await gm.slash(channel, "combate editar", quem=name, ordem="antes")
    await gm.slash(channel, "proximo")
