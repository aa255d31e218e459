import pytest

import bot.features  # noqa: F401
from bot.cogs.combat.core.buttons import EndButton, JoinButton, LogButton, Manner, StrikeButton
from bot.cogs.compendium.listing import ListButton
from bot.ui.components import button, parse
from bot.ui.pickers import selects
from bot.ui.reply import view_of
from rules import Ending, Mode

PAYLOADS = [
    EndButton(7),
    EndButton(7, Ending.FLIGHT),
    ListButton(2, "sheet", -1),
    LogButton(7, 0),
    StrikeButton(7, 4, Manner(Mode.ADVANTAGE, named=True), 0, 0, 3),
    StrikeButton(7, 4, Manner(Mode.DISADVANTAGE, True, True), 1, 99, 3),
]


@pytest.mark.parametrize("payload", PAYLOADS, ids=str)
def test_a_payload_reads_back_from_its_id(payload):
    assert parse(payload.custom_id) == payload


def test_a_select_carries_on_from_its_id():
    assert parse("peleja:join:7#1", ["123"]) == parse("peleja#0", ["join:7:123"]) == JoinButton(7, 123)


@pytest.mark.parametrize(
    "custom_id",
    ["", "peleja", "outro:end:7", "peleja:voar:7", "peleja:log:7", "peleja:end:7:9", "peleja:list:2:0:1"],
)
def test_any_other_id_is_not_ours(custom_id):
    assert parse(custom_id) is None


async def test_a_view_keeps_its_rows_and_is_stopped_so_that_it_is_not_stored():
    end, log = button("Fim", EndButton(7), danger=True), button("Registro", LogButton(7, 0))
    log.disabled = True
    view = view_of([[end], *selects([("Ana", JoinButton(7, 1))]), [log]])
    view_of([[log, end]])

    rows = [row["components"] for row in view.to_components()]
    assert [[part["custom_id"] for part in row] for row in rows] == [
        [end.custom_id],
        ["peleja#0"],
        [log.custom_id],
    ]
    assert rows[0][0]["style"] == 4 and rows[2][0]["disabled"] and view.is_finished()
