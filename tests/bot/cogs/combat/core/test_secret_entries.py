"""Who sees the `so_mestre` Traits and powers on a sheet."""

from tests.bot.table import FIRST


async def cursed(table):
    """Ana has a secret power, and a secret Trait that grants a public one."""
    await table.admin.slash("poder criar", nome="Maldição", dano=1, so_mestre=True)
    await table.admin.slash("poder criar", nome="Uivo", dano=1)
    await table.admin.slash("traco criar", nome="Licantropia", poderes="Uivo", so_mestre=True)
    await table.ana.slash("ficha criar", nome="Ana")
    await table.admin.slash("ficha editar", nome="Ana", tracos="Licantropia", poderes="Maldição")


async def test_a_fights_gm_learns_none_of_a_characters_secrets(table):
    await cursed(table)
    bia = table.bia
    await bia.slash("combate iniciar", inimigos="1 ogro")
    answers = [await table.ana.slash("iniciativa", FIRST), await bia.slash("proximo")]
    await bia.slash("combate editar", quem="Ana", jogador=bia)
    answers += [await bia.tap("Mais"), await bia.tap("Mestre"), await bia.slash("ficha ver", nome="Ana")]
    answers += [await bia.slash("usar", poder=typed, alvo="Ogro") for typed in ("Mal", "Ui", "x")]
    answers += [await bia.slash("combate painel")]

    seen = [f"{answer.text} {answer.labels}" for answer in answers]
    seen += [(await (await bia.slash("combate exportar", formato="json")).file()).decode()]
    seen += [str(await bia.suggest("usar", "poder", quem="Ana"))]
    assert not [text for text in seen if "Maldição" in text or "Uivo" in text or "Licantropia" in text]


async def test_its_owner_uses_the_secret_powers_and_only_an_admin_sees_the_trait(sqlite_table):
    table = sqlite_table
    await cursed(table)
    own, whole = await table.ana.slash("ficha ver"), await table.admin.slash("ficha ver", nome="Ana")
    assert "Maldição" in own and "Uivo" in own and "Licantropia" not in own and "Licantropia" in whole
    await table.duel()
    assert "1 de dano" in await table.ana.slash("usar", poder="Uivo")


async def test_an_admin_is_warned_when_a_public_trait_hands_out_a_secret_power(sqlite_table):
    admin = sqlite_table.admin
    await admin.slash("poder criar", nome="Meteoro", dano=9, so_mestre=True)
    await admin.slash("poder criar", nome="Faísca", dano=1)
    assert "⚠️" not in await admin.slash("traco criar", nome="Eleito", poderes="Meteoro", so_mestre=True)
    assert "⚠️" in (warned := await admin.slash("traco editar", nome="Eleito", so_mestre=False))
    assert "**Meteoro**" in warned
    await admin.slash("traco criar", nome="Aprendiz", poderes="Faísca")
    assert "**Aprendiz**" in await admin.slash("poder editar", nome="Faísca", so_mestre=True)


async def test_a_volley_uses_no_secret_power_of_a_character_whom_the_gm_turned_into_an_enemy(sqlite_table):
    table, bia = sqlite_table, sqlite_table.bia
    await cursed(table)
    await bia.slash("combate iniciar")
    await bia.slash("inimigo adicionar", [1, 1], nome="Lobo", aliado=True)
    await table.ana.slash("iniciativa", FIRST)
    await bia.slash("combate editar", quem="Ana", aliado=False)
    await bia.slash("proximo")
    assert (await bia.tap("Com tudo", [1, 1])).text.count("erra") == 2


async def test_a_power_whose_name_changes_when_normalised_twice_stays_on_its_sheet(sqlite_table):
    table = sqlite_table
    await table.admin.slash("poder criar", nome="Lança de 6″", dano=1)
    assert "Lança de 6″" in await table.ana.slash("ficha criar", nome="Ana", poderes="Lança de 6″")
