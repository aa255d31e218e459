"""Erasing a server's data, or one person's part of it."""

from dataclasses import replace

from sqlalchemy import delete, exists, select, update

from bot.storage import campaigns, documents, tables
from bot.storage.fights import drop_snapshots
from bot.storage.tables import fights, log, secrets, sheets
from bot.storage.transaction import Transaction
from rules.events import Edited, EnemiesArrived, Event, HandedOver, Joined
from rules.mentions import Mention, anonymised, mentions
from rules.state import Combatant

NOBODY = 0
ANONYMOUS = "?"


async def erase_guild(db: Transaction, guild: int) -> None:
    await db.execute(delete(tables.campaigns).where(tables.campaigns.c.guild_id == guild))


async def erase_person(db: Transaction, guild: int, person: int) -> list[int]:
    """Delete their sheets and secrets, and make them anonymous in fights. Gives the open fights changed."""
    changed = []
    for campaign in await campaigns.of_guild(db, guild):
        masters = campaign.masters.model_copy(update={"members": campaign.masters.members - {person}})
        await campaigns.save(db, replace(campaign, masters=masters))
        await db.execute(
            delete(sheets).where(sheets.c.campaign_id == campaign.id, sheets.c.owner_id == person)
        )
        here = fights.c.campaign_id == campaign.id
        theirs = secrets.c.roller_id == person
        await db.execute(
            delete(secrets).where(theirs, secrets.c.fight_id.in_(select(fights.c.id).where(here)))
        )
        logged = exists().where(log.c.fight_id == fights.c.id, log.c.document.contains(str(person)))
        involved = (fights.c.gm_id == person) | fights.c.document.contains(str(person)) | logged
        for row in (await db.execute(select(fights).where(here, involved))).all():
            await _anonymise(db, row.id, row.document, person, was_gm=row.gm_id == person)
            changed += [row.id] if row.is_open else []
    return changed


async def _anonymise(db: Transaction, fight_id: int, document: str, person: int, *, was_gm: bool) -> None:
    fight = documents.load_fight(document)

    def stranger(c: Combatant) -> Combatant:
        c = c.but(player=None) if c.player == person else c
        if c.origin is None or c.origin.owner != person:
            return c
        alias = f"{ANONYMOUS}{c.id}"
        return c.but(name=alias, sheet=replace(c.sheet, name=alias), origin=None)

    fight = fight.but(
        combatants=tuple(map(stranger, fight.combatants)), departed=tuple(map(stranger, fight.departed))
    )
    values = {"document": documents.dump_fight(fight)} | ({"gm_id": NOBODY} if was_gm else {})
    await db.execute(update(fights).where(fights.c.id == fight_id).values(values))
    await drop_snapshots(db, fight_id)
    theirs: set[int | str] = set()
    for row in (
        await db.execute(select(log).where(log.c.fight_id == fight_id).order_by(log.c.version))
    ).all():
        events = documents.load_events(row.document)
        if (scrubbed := tuple(_scrubbed(event, person, theirs) for event in events)) != events:
            entry = update(log).where(log.c.fight_id == fight_id, log.c.version == row.version)
            await db.execute(entry.values(document=documents.dump_events(scrubbed)))


def _scrubbed(event: Event, person: int, theirs: set[int | str]) -> Event:
    """The event without the person.

    `theirs` follows their characters as the log goes on, since an undo frees an id for someone else: by id
    or, in the events of release 1.0.0, by name.
    """

    def is_theirs(mention: Mention) -> bool:
        return mention.id in theirs or mention.name in theirs

    if isinstance(event, Joined | HandedOver) and event.player == person:
        theirs.update(mention.id or mention.name for mention in mentions(event))
        return replace(event, who=ANONYMOUS, player=None)
    if isinstance(event, Joined | EnemiesArrived):
        theirs.difference_update(known for mention in mentions(event) for known in (mention.id, mention.name))
    if isinstance(event, Edited) and event.name and event.who in theirs:
        theirs.add(event.name)
    return anonymised(event, is_theirs, ANONYMOUS)
