"""Secret rolls that their roller chose to show to a fight's GM."""

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.tables import secrets


async def keep(db: AsyncConnection, fight: int, message: int, roller: int, text: str) -> None:
    await db.execute(insert(secrets).values(message_id=message, fight_id=fight, roller_id=roller, text=text))


async def text_of(db: AsyncConnection, fight: int, message: int) -> str | None:
    query = select(secrets.c.text).where(secrets.c.message_id == message, secrets.c.fight_id == fight)
    text: str | None = await db.scalar(query)
    return text
