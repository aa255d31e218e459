"""Storage of the secret rolls that their roller chose to show to a fight's GM."""

from sqlalchemy import insert, select

from bot.storage.engine.transaction import Transaction
from bot.storage.tables import secrets


async def keep(db: Transaction, fight: int, message: int, roller: int, text: str) -> None:
    db.count_row(text)
    await db.execute(insert(secrets).values(message_id=message, fight_id=fight, roller_id=roller, text=text))


async def fight_of(db: Transaction, message: int) -> int | None:
    fight: int | None = await db.scalar(select(secrets.c.fight_id).where(secrets.c.message_id == message))
    return fight


async def text_of(db: Transaction, fight: int, message: int) -> str | None:
    query = select(secrets.c.text).where(secrets.c.message_id == message, secrets.c.fight_id == fight)
    text: str | None = await db.scalar(query)
    return text
