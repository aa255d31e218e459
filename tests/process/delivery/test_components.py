"""Forms, selects and pictures, as Discord and its clients treat them."""

import io
import json

import pytest
import pytest_asyncio
from PIL import Image

from tests.loopback.messages import parts_of
from tests.loopback.process import BotProcess
from tests.loopback.server import Failure
from tests.loopback.table import Table
from tests.loopback.waiting import until
from tests.process.delivery.test_discord import expire_tokens
from tests.process.support import on_one_loop

pytestmark = on_one_loop


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    async with BotProcess(tmp_path_factory.mktemp("bot")) as process:
        yield await process.start()


async def home_of(admin):
    return (await admin.slash("campanha ver")).messages[0]


async def weapon_select(admin):
    """A private message whose select opens a weapon's form."""
    weapons = [{"nome": f"Arma {letter}", "grupo": "leve"} for letter in "ABCDEFGHIJKLM"]
    await admin.slash("arma importar", arquivo=json.dumps(weapons).encode())
    return (await admin.choose((await admin.slash("arma listar")).messages[0], "Editar")).messages[0]


def edits_of(bot, message):
    return sum(method == "PATCH" and path.endswith(message["id"]) for method, path in bot.discord.requests)


@pytest.mark.parametrize(("status", "code", "level"), [(400, 50035, "ERROR"), (403, 50013, "WARNING")])
async def test_a_refused_form_is_logged_and_explained(bot, table, status, code, level):
    home, logged = await home_of(table.admin), len(bot.log)
    bot.discord.failures = [Failure("POST", "/callback", status, code=code)]
    told = await table.admin.choose(home, "Dar")
    assert told.private and "não abriu o formulário" in told.text
    await until(lambda: any(level in line and str(code) in line for line in bot.log[logged:].splitlines()))


@pytest.mark.parametrize("served", [True, False])
async def test_a_form_opens_after_a_502_with_no_apology(bot, table, served):
    home = await home_of(table.admin)
    bot.discord.failures = [Failure("POST", "/callback", 502, served)]
    opened = await table.admin.choose(home, "Dar")
    await until(lambda: opened.callbacks == 1 + served)
    await table.admin.slash("ajuda")
    assert opened.form and "não abriu" not in str(table.admin.sees())


async def test_a_forms_id_changes_with_its_contents_and_only_then(bot):
    table = Table.at(bot)
    await table.ana.slash("ficha criar", nome="Ana")
    home = await home_of(table.admin)
    first, same = [(await table.admin.choose(home, "Pedir")).form for _ in range(2)]
    await table.gm.slash("ficha criar", nome="Bia")
    longer = (await table.admin.choose(home, "Pedir")).form
    assert first["custom_id"] == same["custom_id"] != longer["custom_id"]


async def test_each_correction_of_a_form_has_an_id_of_its_own(table):
    admin = table.admin
    opened = [await admin.choose((await admin.slash("arma listar")).messages[0], "Nov")]
    for damage in ("muito", "pouco"):
        refusal = await admin.submit(opened[-1], nome="Montante", grupo=["pesada"], dano=damage)
        opened.append(await admin.choose(refusal.messages[0], "Corrigir"))
    assert len({each.form["custom_id"] for each in opened}) == 3
    await admin.submit(opened[-1], dano="3")
    assert "Montante" in (await admin.slash("arma listar")).text


async def test_a_select_that_may_be_empty_is_not_required(table):
    [select] = parts_of((await table.admin.choose(await home_of(table.admin), "Regras")).messages[0])
    assert (select["min_values"], select["required"]) == (0, False)


async def test_a_select_that_may_be_empty_is_not_required_when_it_is_redrawn(bot):
    admin = Table.at(bot).admin
    message = (await admin.choose(await home_of(admin), "Regras")).messages[0]
    await admin.slash("campanha criar", nome="Outra")
    [select] = parts_of(message)
    assert "campanha" in (await admin.choose(message, select["options"][0]["label"])).text
    await until(lambda: edits_of(bot, message) == 1)
    assert parts_of(message)[0]["required"] is False and not bot.discord.faults


async def test_a_select_that_opened_a_form_is_redrawn_as_it_was(bot, table):
    message = await weapon_select(table.admin)
    before = [(part["custom_id"], part["options"]) for part in parts_of(message)]
    for picks in (1, 2):
        assert (await table.admin.choose(message, "Adaga")).form
        await until(lambda n=picks: edits_of(bot, message) == n)
    assert [(part["custom_id"], part["options"]) for part in parts_of(message)] == before


async def test_a_select_whose_pick_was_refused_is_redrawn(bot):
    admin = Table.at(bot).admin
    message = await weapon_select(admin)
    await admin.slash("campanha criar", nome="Outra")
    assert "campanha" in (await admin.choose(message, "Adaga")).text
    await until(lambda: edits_of(bot, message) == 1)


async def test_a_select_that_cannot_be_redrawn_is_logged(bot, table):
    message = await weapon_select(table.admin)
    expire_tokens(bot)
    assert (await table.admin.choose(message, "Adaga")).form
    await until(lambda: "A select was not reset" in bot.log)


async def test_a_large_picture_is_uploaded_after_the_deadline_is_met(bot, table):
    noise = io.BytesIO()
    Image.effect_noise((2000, 2000), 60).save(noise, "JPEG")
    await table.gm.slash("mapa criar", largura=40, altura=40, imagem=noise.getvalue())
    await table.ana.slash("mapa ver")
    bot.discord.upload_seconds = 3.1
    [shown] = (await table.ana.slash("mapa ver")).messages
    bot.discord.upload_seconds = 0
    assert shown["attachments"][0]["size"] > 200_000


async def test_the_maps_alt_text_is_on_the_embeds_image(table):
    await table.gm.slash("mapa criar", largura=8, altura=6)
    await until(lambda: table.ana.sees()[-1]["attachments"])
    assert "Ana" in table.ana.sees()[-1]["embeds"][0]["image"]["description"]
