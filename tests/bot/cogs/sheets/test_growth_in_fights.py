"""Own weapons, Trait labels and replacement characters in the commands of a fight."""

from tests.bot.cogs.sheets.steps import make_secrets, rename, with_dead_ana, with_own_names
from tests.bot.table import FIRST


async def test_renaming_a_secret_weapon_leaves_an_own_one_of_its_name_alone(table):
    await with_own_names(table)
    await make_secrets(table)
    await table.duel()
    await rename(table, "Maça", "Cetro")
    assert await table.get("Ana", "weapon") == "Maça"


async def test_an_own_weapon_that_is_only_proficient_can_be_used(sqlite_table):
    ana = sqlite_table.ana
    await ana.slash("ficha criar", nome="Ana", proficiente="Tacape (pesada)")
    assert [choice["value"] for choice in await ana.suggest("atacar", "arma", "Tac")] == ["Tacape"]
    await sqlite_table.duel()
    await ana.slash("atacar", [5, 1], alvo="Alvo", arma="Tacape")
    assert await sqlite_table.get("Alvo") == 18


async def test_erasure_removes_a_persons_labels_from_an_ended_fight(table):
    await with_own_names(table)
    await table.duel()
    await table.gm.slash("combate encerrar")
    assert "Faro" in str(await table.rows())
    asked = await table.ana.slash("esquecer eu")
    await table.ana.press(asked, asked.labels[0])
    assert "Faro" not in str(await table.rows())


async def test_commands_mean_the_replacement_and_not_the_dead_character(sqlite_table):
    await with_dead_ana(sqlite_table)
    await sqlite_table.ana.slash("iniciativa", [1, 1])
    assert "Rosa" in await sqlite_table.ana.slash("bolsa")
    assert "Rosa" in await sqlite_table.ana.slash("teste", FIRST)
