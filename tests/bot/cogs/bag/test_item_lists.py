import random

import pytest

from bot.cogs.bag.item_lists import Known, read, written
from bot.problem import Problem
from rules.events import Amount
from rules.model.dice import RandomDice
from rules.model.names import tidy
from rules.model.plurals import named
from tests.bot.table import FIRST

HELD = {"PO": 30, "PP": 9, "tocha": 3, "espada": 1, "maçã": 1, "maça": 1, "Fogo, líquido": 1, "m)": 5}
KNOWN = Known([Amount(*item) for item in HELD.items()], ["Garrafada"], ["Arco e flecha", "Três Pontas"])


class Faces:
    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, sides):
        return self.left.pop(0)


def amounts(typed, known=KNOWN):
    return {item.name: item.count for item in read(typed, known, Faces()).amounts}


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("35 PO, 2 tochas e uma corda.", {"PO": 35, "tochas": 2, "corda": 1}),
        ("-5 PO,−corda, + 2 XP,", {"PO": -5, "corda": -1, "XP": 2}),
        ("1.200 PO; 1,000 XP, 2 000 PP", {"PO": 1200, "XP": 1000, "PP": 2000}),
        ("100XP e 2x tocha, 2 arcos e flechas", {"XP": 100, "tocha": 2, "arcos e flechas": 2}),
        ("Garrafada ×3, tocha x2, 1 tochas, 2xtocha", {"Garrafada": 3, "tocha": 5}),
        (
            "x3 velas, flechas 20x, dardos (6), pregos [12 un]",
            {"velas": 3, "flechas": 20, "dardos": 6, "pregos": 12},
        ),
        ("espada +1, 3º selo,2 fogo, líquido", {"espada +1": 1, "3º selo": 1, "fogo, líquido": 2}),
        ("20 flechas +1, botas (+2)", {"flechas +1": 20, "botas (+2)": 1}),
        (
            "corda (1,5 m), vara de 3 m, 10-foot pole",
            {"corda (1,5 m)": 1, "vara de 3 m": 1, "10-foot pole": 1},
        ),
        ("mochila (corda, 2 tochas e pá)", {"mochila (corda, 2 tochas e pá)": 1}),
        ("3 gemas de 50 PO, 2 poções (2d4+2)", {"gemas de 50 PO": 3, "poções (2d4+2)": 2}),
        ("a sword, thieves' tools, and four javelins", {"sword": 1, "thieves' tools": 1, "javelins": 4}),
        ("vinte e cinco flechas, twenty-one bolts", {"flechas": 25, "bolts": 21}),
        ("35 PO + 20 XP & 100 de ouro", {"PO": 35, "XP": 20, "ouro": 100}),
        ('"sal e pimenta" x2, “Sala 3”', {"sal e pimenta": 2, "Sala 3": 1}),
        ("três pontas, espada de duas mãos", {"três pontas": 1, "espada de duas mãos": 1}),
        ("chave 1, chave 2, pergaminho nível 3", {"chave 1": 1, "chave 2": 1, "pergaminho nível 3": 1}),
        ("2 pó, 3 PO, -5 m)", {"pó": 2, "PO": 3, "m)": -5}),
        ("corda\n2 velas", {"corda": 1, "velas": 2}),
        ("• corda • 2 velas...", {"corda": 1, "velas": 2}),
        (
            "+1 corda, +2 arrows, sword +1, 2 po magico",
            {"corda": 1, "arrows": 2, "sword +1": 1, "po magico": 2},
        ),
        ('"+1 sword", poç. de cura', {"+1 sword": 1, "poç. de cura": 1}),
        ("2 <:ouro:123456>", {"<:ouro:123456>": 2}),
    ],
)
def test_lists_as_people_type_them(typed, items):
    assert amounts(typed) == items


REFUSALS = {
    "Falta o nome": "35|-|PO, 5|5 + 3 PO|d20",
    "Não entendi a quantidade": "1,5 PO|2.50PO|2 mil PO|2k PO|5-10 PO|5 a 10 PO|½ ração|meia ração|PO-5|"
    "uma dúzia de ovos|a few coins|cento e vinte PO|2d6x10 PO|4d6kh3 PO|٣ PO|d20 da sorte|🍎x2",
    "o que o número": "PO -5|PO: 5|PO +5|PO x-5|tocha +2|Garrafada +2|flechas 20|ouro 50|+15 PO -4 PP|"
    "35 PO 20 XP|2 tochas (3)|35 PO ×2|2 tochas uma corda|PO (2 mil)|2 velas por 5 PO",
    "fora do limite": "0 PO|1000000 PO|1d4-1 PO|0d6 PO|1d0 PO",
    "longo demais": f"{'9' * 5000} PO|{'a' * 51}",
    "não muda nada": ",|PO, -PO",
    "uma medida": "15 m de corda|ten foot pole|rope, 50 ft",
    "mais de uma coisa": "espada ou machado|+corda -tocha|"
    "35 PO corda|5 PO pra Bia|2 100 gp gems|corda. tocha",
    "quantidade ou bônus": "+1 sword|+2 Longbow of ice|a +1 shield|20 +1 arrows",
    "sem par": 'corda (15 m|"corda',
    "lista inteira": "10 PO cada|10 GP each",
    "com os acentos": "maca",
    "ou o dano": "adaga (1d4)",
    "100 dados": "60d6 PO, 60d6 PP",
    "200 itens": "pá e " * 200 + "pá",
}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(typed, cause) for cause, texts in REFUSALS.items() for typed in texts.split("|")],
    ids=lambda text: text[:20],
)
def test_a_doubtful_list_is_refused_with_its_cause_before_any_roll(typed, cause):
    with pytest.raises(Problem, match=cause):
        amounts(typed)


def test_dice_are_rolled_and_shown():
    reading = read("2d6 + 1 PO, tochas (d4), -1d6 PP", KNOWN, Faces(3, 4, 2, 5))
    assert reading.amounts == (Amount("PO", 8), Amount("tochas", 2), Amount("PP", -5))
    assert reading.rolls[:2] == ("🎲 2d6+1: 3 + 4 + 1 = **8**", "🎲 1d4: **2**")


PIECES = [*"corda|PO|pó|de|e|and|ou|duas|a|x|mil|m|2|10|1,5|2d6|+1|½|º".split("|"), *",;.-+×*&/()[]'\"“"]  # noqa: SIM905


def any_name(chance):
    pieces = (chance.choice(PIECES) + chance.choice(["", " ", " "]) for _ in range(chance.randint(1, 6)))
    return tidy("".join(pieces))


@pytest.mark.parametrize("seed", range(10))
def test_a_printed_list_reads_back_as_itself(seed):
    chance = random.Random(seed)
    for _ in range(100):
        items = []
        for name in (any_name(chance) for _ in range(chance.randint(1, 5))):
            if not named(name, items) and not any(named(item.name, [Amount(name, 1)]) for item in items):
                items.append(Amount(name, chance.choice([1, 2, 100, 999_999, -1, -35])))
        for known in (Known(), Known(items)):
            assert read(written(items), known, Faces()).amounts == tuple(items), written(items)


@pytest.mark.parametrize("seed", range(10))
def test_a_stray_number_never_becomes_a_new_item(seed):
    chance, accepted = random.Random(seed), 0
    marks = [
        "",
        " ",
        " ",
        " ",
        "-",
        " -",
        " - ",
        "+",
        " +",
        " + ",
        ": ",
        "=",
        "/",
        "x",
        " x",
        "x ",
        "*",
        ".",
        ", ",
    ]
    for _ in range(300):
        number = chance.choice(["2", "15", "1.200", "1,5", "½", "1/2", "5-10", "2d6", "2 mil", "(3)", "(-3)"])
        name, mark = chance.choice(["PO", "pp", "tochas", "Garrafada"]), chance.choice(marks)
        start, end = chance.choice([("", ""), ("", ""), ("3 PO, ", ""), ("", " PP"), ("-", ".")])
        typed = start + chance.choice([number + mark + name, name + mark + number]) + end
        try:
            items = read(typed, KNOWN, RandomDice(seed)).amounts
        except Problem:
            continue
        accepted += 1
        assert not any(c.isnumeric() for item in items for c in item.name), typed
    assert accepted > 10


async def bag(table, name):
    return (await table.admin.slash("bolsa", quem=name)).text


@pytest.mark.parametrize("in_fight", [False, True])
async def test_a_group_shares_one_roll_and_companions_get_only_what_names_them(sqlite_table, in_fight):
    table = sqlite_table
    await table.ana.slash("ficha criar", nome="Ana")
    await table.bia.slash("ficha criar", nome="Bia")
    await table.ana.slash("ficha criar", nome="Baleia", companheiro=True)
    if in_fight:
        await table.gather([(table.ana, FIRST + FIRST), (table.bia, FIRST)])
    assert "3 + 4 = **7**" in await table.admin.slash("dar", [3, 4], itens="2d6 PO", alvo="jogadores")
    await table.admin.slash("dar", itens="osso", alvo="Bia e Baleia")
    ana, bia, dog = [await bag(table, name) for name in ("Ana", "Bia", "Baleia")]
    assert "PO ×7" in ana and "PO ×7" in bia and "PO" not in dog
    assert "osso" not in ana and "osso" in bia and "osso" in dog


async def test_an_admin_whose_character_lacks_the_items_rolls_once(sqlite_table):
    table = sqlite_table
    await table.ana.slash("ficha criar", nome="Ana")
    await table.admin.slash("ficha criar", nome="Rui")
    await table.admin.slash("dar", [3, 4], itens="2d6 PO", alvo="Ana")
    assert "PO ×7" in await bag(table, "Ana")


@pytest.mark.parametrize(("command", "option"), [("dar", "alvo"), ("bolsa", "quem")])
async def test_those_in_the_fight_and_outside_it_share_one_roll(sqlite_table, command, option):
    table = sqlite_table
    await table.bia.slash("ficha criar", nome="Bia")
    await table.duel()
    answer = await table.admin.slash(command, [2, 4], itens="2d6 XP", **{option: "Ana, Bia"})
    assert answer.text.count("2d6") == 1
    assert "XP ×6" in await bag(table, "Ana") and "XP ×6" in await bag(table, "Bia")
