"""When Discord fails the bot."""

import pytest

from bot.cogs.diagnosis.sample_form import SampleSelect
from bot.cogs.help import pages
from bot.interactions import request
from bot.interactions.delivery import responder
from bot.ui.components import button
from bot.ui.reply import Reply
from tests.bot.table import text_of


class Late(responder.Responder):
    """Its patience has run out from the start."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.first.defer()


@pytest.mark.parametrize(
    ("kind", "method", "path"),
    [
        (responder.Responder, "POST", "/interactions/*"),
        (Late, "POST", "/interactions/*"),
        (Late, "DELETE", "/webhooks/*"),
    ],
)
async def test_a_roll_that_cannot_be_answered_is_posted_in_the_channel(
    table, monkeypatch, kind, method, path
):
    await table.duel()
    monkeypatch.setattr(request, "Responder", kind)
    table.env.inject_error(method, path, status=404, code=10062)

    await table.ana.slash("atacar", [6, 6, 1])

    assert sum("**2 de dano**" in text_of(m) for m in table.channel.history(viewer=table.bia.member)) == 1
    assert await table.get("Alvo") == 18


async def test_a_form_that_comes_too_late_asks_for_another_tap(table, monkeypatch):
    await table.duel()
    more = await table.ana.tap("Mais")
    monkeypatch.setattr(request, "Responder", Late)

    assert "Toque de novo" in await table.ana.press(more, "Outra Ação")


async def test_a_reply_that_cannot_be_built_is_logged_and_explained(sqlite_table, monkeypatch, caplog):
    too_wide = [button(str(n), SampleSelect((str(n),))) for n in range(6)]
    monkeypatch.setattr(pages, "page", lambda *given: Reply("?", rows=[too_wide]))

    answer = await sqlite_table.ana.slash("ajuda")

    assert answer.private and "deu errado" in answer and "Unexpected failure" in caplog.text
    caplog.clear()
