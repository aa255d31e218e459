import io
import random
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.models.pictures import name_of
from bot.pictures.reducing import Use, reduced
from bot.storage import pictures
from bot.ui import uploads
from bot.ui.map import tiles
from bot.ui.map.picture import draw
from bot.ui.map.scene import scene_of
from bot.ui.reply import Reply
from rules import Enlist, LayMap, Place, Side, Square, Terrain
from rules.changes.hidden import Hide
from tests.bot.pictures import MAGENTA, TEAL, file_of, plain, share_of
from tests.rules.builders import HERO, duel, foe, play

FACE = reduced(plain(colour=MAGENTA), Use.PORTRAIT).data


def on_art(image, width, height):
    art = reduced(file_of(image, "PNG", compress_level=0), Use.MAP).data
    return play(duel(), LayMap(width, height, name_of(art))), {name_of(art): art}


@pytest.mark.parametrize(("side", "colour"), [(Side.PARTY, (19, 71, 168)), (Side.ENEMY, (255, 143, 102))])
def test_a_portrait_fills_its_token_and_leaves_the_sides_colour_and_the_label(side, colour):
    one, other = (file_of(tiles.portrait_token(side, label, 60, FACE), "PNG") for label in ("1G", "2G"))

    assert share_of(MAGENTA, one) > 0.2 and share_of(colour, one) > 0.08
    assert one != other


def test_a_hidden_enemys_portrait_is_not_drawn():
    mapped, arrival = play(duel(), LayMap(4, 3)), Enlist(replace(foe("Cuca"), portrait="face"), 1)

    def drawn(change):
        return draw(scene_of(play(mapped, change)), {"face": FACE})

    assert share_of(MAGENTA, drawn(arrival)) > 0.005
    assert share_of(MAGENTA, drawn(Hide(arrival))) == 0


def test_a_cropped_view_shows_its_own_part_of_the_art():
    art = Image.new("RGB", (400, 100), TEAL)
    art.paste(MAGENTA, (200, 0, 400, 100))
    fight, found = on_art(art, 40, 10)

    left, right = (draw(scene_of(f), found) for f in (fight, play(fight, Place(HERO, Square(38, 0)))))

    assert share_of(TEAL, left) > 0.3 and share_of(MAGENTA, right) > 0.3
    assert share_of(MAGENTA, left) == share_of(TEAL, right) == 0


@pytest.mark.parametrize("shade", ["black", "grey", "white"])
@pytest.mark.parametrize("terrain", Terrain)
def test_the_grid_and_terrain_show_on_any_art(terrain, shade):
    art = Image.new("RGBA", (40, 40), shade)
    change = ImageChops.difference(
        art.convert("L"), Image.alpha_composite(art, tiles.overlay(terrain, 40)).convert("L")
    )

    assert change.getextrema()[1] > 70
    assert terrain is Terrain.OPEN or ImageStat.Stat(change).mean[0] > 25


@pytest.mark.parametrize("whole", [False, True])
def test_the_busiest_art_is_sent_in_under_250_kb(whole):
    fight, found = on_art(
        Image.frombytes("RGB", (880, 680), random.Random(1).randbytes(880 * 680 * 3)), 22, 17
    )

    assert len(draw(scene_of(fight, whole=whole), found)) < 250_000


async def test_a_reply_carries_a_stored_portrait(sqlite_table):
    await sqlite_table.duel()
    async with sqlite_table.env.bot.database.writing() as db:
        reply = uploads.with_portrait(Reply(), await pictures.put(db, 1, FACE), "Ana")

    await reply.draw()

    assert Image.open(io.BytesIO(reply.picture.data)).size == (320, 240)
