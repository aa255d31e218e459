"""Reading characters' stored sheets, and setting up the scenes that tests of them share."""

from bot.storage import sheets
from tests.bot.table import FIRST


async def sheet(table, name="Ana"):
    async with table.env.bot.database.reading() as db:
        return next(stored for stored in await sheets.of_campaign(db, 1) if stored.name == name)


async def health(table, name="Ana"):
    state = (await sheet(table, name)).state
    return state.hp, state.max_hp


async def bag(table, name="Ana"):
    return {item.name: item.amount for item in (await sheet(table, name)).state.bag}


async def powers_of(table, channel=None, name="Ana"):
    """The uses left of each power that a combatant has in a channel's fight."""
    (c,) = (c for c in (await table.stored(channel)).fight.combatants if c.name == name)
    return {power.name: power.uses_left(c) for power in c.sheet.powers}


async def second_fight(table, gm, channel="outra"):
    """Open a fight in a new channel, with Ana to act against an ogre. Returns `gm` in that channel."""
    gm = gm.at(table.guild.create_text_channel(channel))
    await gm.slash("combate iniciar", inimigos="ogro")
    await table.ana.at(gm.channel).slash("iniciativa", FIRST)
    await gm.slash("proximo")
    return gm


async def after_a_fight(table):
    """Play and end a fight, so that the table's GM, who is no admin, is Ana's and Bia's usual GM."""
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("combate encerrar")


async def unchanged(table, attempt):
    """Await `attempt`, check that its answer is private and that it stored nothing, and return it."""
    before, answer = await table.rows(), await attempt
    assert answer.private, answer
    assert await table.rows() == before
    return answer
