"""The cases that `released_characters.py` plays. Each has its own people, sheets and channels.

A case's docstring becomes its `about` in `cases.json`. A GM is not an admin unless they are `Admin`.
"""

import asyncio

CASES = []
"""The first and last release that can hold each case, and the function that plays it."""

POTION, REST_POWER, FIGHT_POWER, GIFT_POWER = "Elixir", "Ladainha", "Rompante", "Assobio"
SECRET_POTION, SECRET_POWER, SECRET_WEAPON = "Licor da lua", "Anel de brasa", "Punhal de prata"
ENEMY = "Espantalho"


def case(first="1.0.0", last="1.2.0"):
    def register(script):
        CASES.append((first, last, script))
        return script

    return register


async def set_up(c):
    admin = c.admin
    await admin("bestiario criar", nome=ENEMY, pv=30)
    await admin("arma criar", nome=SECRET_WEAPON, grupo="leve", so_mestre=True)
    if not c.since("1.1.0"):
        return
    await admin("campanha regras", testes_de_morte=True)
    await create_potion(c, POTION)
    await create_potion(c, SECRET_POTION, so_mestre=True)
    blessing = {"teste": "nenhum", "alvos": "proprio", "condicao": "Animado", "usos": 3}
    await admin("poder criar", nome=REST_POWER, recarga="descanso", **blessing)
    await admin("poder criar", nome=FIGHT_POWER, recarga="combate", **blessing)
    await admin("poder criar", nome=GIFT_POWER, recarga="descanso", **blessing)
    await admin("poder criar", nome=SECRET_POWER, recarga="descanso", so_mestre=True, **blessing)
    await admin("traco criar", nome="Raizeiro", poderes=POTION)
    await admin("bestiario criar", nome="Curandeiro", pv=9, poderes=f"{POTION}, {REST_POWER}")
    await admin("bestiario criar", nome="Bruxo", pv=9, poderes=SECRET_POTION, so_mestre=True)
    await admin("bestiario criar", nome="Mateiro", pv=9, tracos="Raizeiro")


async def create_potion(c, name, **options):
    await c.admin("poder criar", nome=name, teste="nenhum", cura=2, usos=3, recarga="nunca", **options)


def powers(c, *names):
    """The sheet option that lists these powers, if the release has powers."""
    return {"poderes": ", ".join(names)} if c.since("1.1.0") else {}


async def fight(gm, *players, brought=()):
    """Open a fight and start round 1. `players` join by themselves, and the GM brings in `brought`."""
    await gm("combate iniciar", inimigos=f"1 {ENEMY}")
    for player in players:
        await player("iniciativa")
    for player in brought:
        await gm("iniciativa", quem=player.name)
    await gm("proximo")
    return gm


async def hurt(gm, who, points):
    await gm("dano", alvo=who.name, pontos=points)


async def use(gm, name, *used):
    """Have the GM spend a use of each power for a combatant, at no Action, if the release has powers."""
    for power in used if gm.case.since("1.1.0") else ():
        target = {} if power in (REST_POWER, FIGHT_POWER, GIFT_POWER, SECRET_POWER) else {"alvo": name}
        await gm("usar", poder=power, quem=name, livre=True, **target)


# Wounds and maximums


@case()
async def wounded(c):
    """A character who came with 1 wound, and took 3 more in an open fight."""
    ana = await c.player("Ana", pv=8)
    await hurt(c.admin, ana, 1)
    await hurt(await fight(c.member("GM"), ana), ana, 3)


async def edit_maximum(c, name, maximum, before, after):
    player = await c.player(name, pv=8)
    gm = await fight(c.member("GM"), player)
    await hurt(gm, player, before)
    await gm("combate editar", quem=name, pv=maximum)
    await hurt(gm, player, after)
    return gm


@case()
async def maximum_raised(c):
    """A maximum of 8 that the GM raised to 12, with 2 damage before and 1 after."""
    await edit_maximum(c, "Bento", 12, before=2, after=1)


@case()
async def maximum_lowered(c):
    """A maximum of 8 that the GM lowered to 5, with 2 damage before and 1 after."""
    await edit_maximum(c, "Cida", 5, before=2, after=1)


@case()
async def maximum_below_wounds(c):
    """A maximum of 8 that the GM lowered to 3, which is less than the 4 wounds, with 1 damage after."""
    await edit_maximum(c, "Dora", 3, before=4, after=1)


@case()
async def wounds_above_own_maximum(c):
    """A maximum of 8 that the GM raised to 20, then full healing, and more damage than the sheet has HP."""
    gm = await edit_maximum(c, "Edu", 20, before=2, after=1)
    await gm("curar", alvo="Edu", pontos=15)
    await gm("dano", alvo="Edu", pontos=10)


@case()
async def maximum_raised_and_ended(c):
    """An ended fight in which a maximum of 8 was raised to 12."""
    gm = await edit_maximum(c, "Flora", 12, before=2, after=1)
    await gm("combate encerrar")


@case()
async def sheet_maximum_edited(c):
    """A sheet raised from 8 to 12 by its owner in mid-fight, with 2 damage before and 1 after."""
    gil = await c.player("Gil", pv=8)
    gm = await fight(c.member("GM"), gil)
    await hurt(gm, gil, 2)
    await gil("ficha editar", nome=gil.name, pv=12)
    await hurt(gm, gil, 1)


@case("1.2.0")
async def sheet_maximum_updated(c):
    """A sheet raised from 8 to 12 in mid-fight, and brought into the fight by its update button."""
    lucas = await c.player("Lucas", pv=8)
    gm = await fight(c.member("GM"), lucas)
    await hurt(gm, lucas, 2)
    await lucas.tap(await lucas("ficha editar", nome=lucas.name, pv=12), "Atualizar no combate")
    await hurt(gm, lucas, 1)


@case()
async def two_fights(c):
    """A character in two open fights, who was wounded and spent uses in both."""
    hugo = await c.player("Hugo", pv=10, **powers(c, POTION, REST_POWER))
    first = await fight(c.member("GM"), hugo)
    second = await fight(c.member("Other GM").elsewhere, hugo.elsewhere)
    for gm, points in ((first, 3), (second, 4)):
        await hurt(gm, hugo, points)
        await use(gm, hugo.name, POTION, REST_POWER)
    await hurt(first, hugo, 1)


@case()
async def two_fights_two_maximums(c):
    """A character of 8 HP in two open fights, whose GMs set the maximum to 12 and to 6."""
    iara = await c.player("Iara", pv=8)
    first = await fight(c.member("GM"), iara)
    second = await fight(c.member("Other GM").elsewhere, iara.elsewhere)
    for gm, maximum, points in ((first, 12, 2), (second, 6, 1)):
        await gm("combate editar", quem=iara.name, pv=maximum)
        await hurt(gm, iara, points)


@case()
async def sheet_deleted(c):
    """A wounded character whose sheet was deleted in mid-fight, and who was wounded again."""
    joca = await c.player("Joca", pv=8, **powers(c, POTION))
    if c.since("1.2.0"):
        await joca("bolsa", itens="5 PO")
    gm = await fight(c.member("GM"), joca)
    await hurt(gm, joca, 4)
    await use(gm, joca.name, POTION)
    await joca("ficha apagar", nome=joca.name)
    await hurt(gm, joca, 1)


# What a fight does to sheets


@case("1.1.0")
async def whole_state(c):
    """An open fight with wounds, spent uses, a granted power and potion, conditions, and two dying."""
    lia = await c.player("Lia", pv=8, **powers(c, POTION, REST_POWER, FIGHT_POWER))
    mauro, nara = await c.player("Mauro"), await c.player("Nara")
    gm = await fight(c.member("GM"), lia, mauro, nara)
    await hurt(gm, lia, 5)
    await use(gm, lia.name, POTION, REST_POWER, FIGHT_POWER)
    await gm("poder dar", nome=GIFT_POWER, alvo=lia.name)
    await use(gm, lia.name, GIFT_POWER)
    await gm("poder dar", nome=POTION, alvo=mauro.name, usos=2)
    lasting = {"ate": "removida"} if c.since("1.2.0") else {}
    await gm("condicao", alvo=lia.name, nome="Quebranto", efeito="desvantagem", **lasting)
    await gm("condicao", alvo=lia.name, nome="Tonto", rodadas=2)
    await hurt(gm, nara, 6)
    await gm("defesa", alvo=nara.name, resultado="1 1")
    await hurt(gm, mauro, 6)


@case("1.1.0")
async def died(c):
    """An open fight in which a character failed both Tests against death."""
    ivo, jade = await c.player("Ivo"), await c.player("Jade")
    gm = await fight(c.member("GM"), ivo, jade)
    await hurt(gm, jade, 6)
    await gm("defesa", alvo=jade.name, resultado="1 1")
    await gm("proximo")
    await gm("proximo")
    await gm("defesa", alvo=jade.name, resultado="1")


@case(last="1.0.0")
async def fallen(c):
    """An open fight with a fallen character, and one with a condition."""
    lia, mauro = await c.player("Lia", pv=8), await c.player("Mauro")
    gm = await fight(c.member("GM"), lia, mauro)
    await gm("condicao", alvo=lia.name, nome="Quebranto", efeito="desvantagem")
    await hurt(gm, mauro, 6)


async def leave_wounded(c, name, companion):
    player = await c.player(name, pv=8, **powers(c, POTION, REST_POWER, FIGHT_POWER))
    gm = await fight(c.member("GM"), await c.player(companion), player)
    await hurt(gm, player, 5)
    await use(gm, name, POTION, REST_POWER, FIGHT_POWER)
    await gm("combate remover", quem=name)
    return gm, player


@case()
async def left(c):
    """A character who left an open fight, wounded and with uses spent."""
    await leave_wounded(c, "Olga", "Pedro")


@case()
async def left_and_rested(c):
    """A character who left an open fight wounded, and has rested since."""
    _gm, player = await leave_wounded(c, "Quim", "Rita")
    await player("descansar")


@case()
async def left_and_returned(c):
    """A character who left an open fight wounded, came back, and was wounded again."""
    gm, player = await leave_wounded(c, "Saulo", "Tina")
    await player("iniciativa")
    await hurt(gm, player, 1)


async def end_wounded(c, name):
    player = await c.player(name, pv=8, **powers(c, POTION, REST_POWER, FIGHT_POWER))
    gm = await fight(c.member("GM"), player)
    await hurt(gm, player, 5)
    await use(gm, name, POTION, REST_POWER, FIGHT_POWER, FIGHT_POWER)
    if c.since("1.1.0"):
        await gm("poder dar", nome=GIFT_POWER, alvo=name)
    await gm("combate encerrar")
    return gm, player


@case()
async def ended(c):
    """An ended fight, with wounds, a granted power, and uses of each kind of recharge spent."""
    await end_wounded(c, "Ugo")


@case()
async def ended_and_rested(c):
    """An ended fight whose character has rested since."""
    _gm, player = await end_wounded(c, "Vera")
    await player("descansar")


@case()
async def reopened(c):
    """A fight whose end was undone, with 1 more damage afterwards."""
    gm, player = await end_wounded(c, "Xavier")
    await gm("desfazer")
    await hurt(gm, player, 1)


@case("1.1.0")
async def ended_dying(c):
    """An ended fight in which one character was dying."""
    yara, zeca = await c.player("Yara"), await c.player("Zeca")
    gm = await fight(c.member("GM"), yara, zeca)
    await hurt(gm, zeca, 6)
    await gm("combate encerrar")


@case("1.2.0")
async def condition_from_sheet(c):
    """Conditions given between fights, one of them lasting, beside one of the fight's own."""
    alba = await c.player("Alba")
    await c.admin("condicao", alvo=alba.name, nome="Enjoo", efeito="desvantagem")
    await c.admin("condicao", alvo=alba.name, nome="Febre", rodadas=3)
    await c.admin("condicao", alvo=alba.name, nome="Mau-olhado", ate="descanso")
    gm = await fight(c.member("GM"), alba)
    await gm("condicao", alvo=alba.name, nome="Tonto")
    await gm("condicao", alvo=alba.name, nome="Febre", remover=True)
    await c.admin.elsewhere("condicao", alvo=alba.name, nome="Praga")
    await hurt(gm, alba, 1)


# Copies: sheets that a GM who is not an admin brought in. Release 1.0.0 wrote to them like any other.


async def play_copy(c, name, companion):
    player = await c.player(name, pv=8, **powers(c, POTION, REST_POWER))
    await hurt(c.admin, player, 1)
    if c.since("1.2.0"):
        await player("bolsa", itens="10 PO, corda")
    gm = await fight(c.member("GM"), await c.player(companion), brought=[player])
    await hurt(gm, player, 4)
    await use(gm, name, POTION, REST_POWER)
    if c.since("1.1.0"):
        await gm("poder dar", nome=GIFT_POWER, alvo=name)
        await gm("poder dar", nome=POTION, alvo=name, usos=1)
    if c.since("1.2.0"):
        await gm("dar", itens=f"5 PO, 2 tochas, 2 {POTION}", alvo=name)
    return gm, player


@case()
async def copy(c):
    """A copy that was wounded, drank a potion, and got a power, potions and items. Its owner never acted."""
    await play_copy(c, "Breno", "Clara")


@case()
async def copy_linked(c):
    """A copy whose owner then acted, and which was wounded again."""
    gm, player = await play_copy(c, "Davi", "Elza")
    await player("focar")
    await hurt(gm, player, 1)


@case()
async def copy_link_undone(c):
    """A copy whose owner acted, in a step that was undone."""
    gm, player = await play_copy(c, "Fabio", "Gabi")
    await player("focar")
    await gm("desfazer")


@case()
async def copy_left(c):
    """A copy that was taken out of an open fight."""
    gm, player = await play_copy(c, "Heitor", "Ivone")
    await gm("combate remover", quem=player.name)


@case()
async def copy_ended(c):
    """A copy in an ended fight."""
    gm, _player = await play_copy(c, "Jonas", "Katia")
    await gm("combate encerrar")


@case()
async def copy_and_linked(c):
    """A copy whose owner is playing the same sheet in another fight."""
    _gm, player = await play_copy(c, "Lauro", "Marta")
    second = await fight(c.member("Other GM").elsewhere, player.elsewhere)
    await hurt(second, player, 3)
    await use(second, player.name, POTION)


@case()
async def brought_by_admin(c):
    """A wounded character whom an admin brought into their own fight. The owner never acted."""
    nilo = await c.player("Nilo", pv=8, **powers(c, POTION))
    gm = await fight(c.admin, brought=[nilo])
    await hurt(gm, nilo, 5)
    await use(gm, nilo.name, POTION)


# Steps that can be undone


async def play_many_steps(c, first, second):
    a = await c.player(first, pv=8, **powers(c, POTION, REST_POWER, FIGHT_POWER))
    b = await c.player(second)
    if c.since("1.2.0"):
        await a("bolsa", itens="10 PO, corda")
    gm = await fight(c.member("GM"), a, b)
    await hurt(gm, a, 5)
    await gm("curar", alvo=first, pontos=1)
    await hurt(gm, b, 1)
    await gm("curar", alvo=second, pontos=4)
    await hurt(gm, b, 4)
    await gm("desfazer")
    await gm("dano", alvo=f"{first}, {second}", pontos=1)
    await gm("atacar", quem=ENEMY, alvo=second, livre=True)
    await gm("condicao", alvo=second, nome="Tonto", rodadas=2)
    await use(gm, first, POTION, REST_POWER, FIGHT_POWER)
    if c.since("1.1.0"):
        await gm("poder dar", nome=GIFT_POWER, alvo=second)
        await gm("poder dar", nome=REST_POWER, alvo=first, usos=2)
        await gm("inimigo adicionar", nome="Curandeiro", oculto=True)
        await gm("dano", alvo="Curandeiro", pontos=2)
    if c.since("1.2.0"):
        await a("dar", itens="4 PO, corda", alvo=second)
        await a("dar", itens=POTION, alvo=second)
        await gm("dar", itens=f"3 tochas, 2 {POTION}", alvo=second)
        await gm("dar", itens=f"7 PO, {POTION}", alvo="Curandeiro")
        await b("bolsa", itens="-1 tochas")
        await gm("condicao", alvo=first, nome="Quebranto", ate="descanso")
        await use(gm, second, POTION)
    if c.since("1.1.0"):
        await gm("inimigo revelar", quem="Curandeiro")
    await hurt(gm, b, 9)
    await gm("curar", alvo=second, pontos=2)
    return gm


@case()
async def many_steps(c):
    """An open fight with a step of every kind that changes a sheet, secret steps, and an undone one."""
    await play_many_steps(c, "Otto", "Paula")


@case()
async def many_steps_ended(c):
    """The steps of `many_steps`, and then the end."""
    gm = await play_many_steps(c, "Raul", "Sara")
    await gm("combate encerrar")


@case()
async def more_steps_than_snapshots(c):
    """A fight with 55 wounds of 1 point, which is more steps than can be undone."""
    tiago = await c.player("Tiago", pv=60)
    gm = await fight(c.member("GM"), tiago)
    for _step in range(55):
        await hurt(gm, tiago, 1)


@case("1.2.0")
async def changed_between_steps(c):
    """A character whom an admin healed and gave a potion from another channel, between two steps."""
    ursula = await c.player("Ursula", pv=10, **powers(c, POTION))
    gm = await fight(c.member("GM"), ursula)
    await hurt(gm, ursula, 5)
    await c.admin.elsewhere("curar", alvo=ursula.name, pontos=2)
    await c.admin.elsewhere("poder dar", nome=POTION, alvo=ursula.name, usos=2)
    await gm("dano", alvo=ENEMY, pontos=1)
    await hurt(gm, ursula, 1)


@case("1.2.0")
async def gift_spent_since(c):
    """An ended fight with a gift, most of which the receiver has spent since. Potions were given after it."""
    vito, wanda = await c.player("Vito"), await c.player("Wanda")
    await vito("bolsa", itens="10 PO")
    gm = await fight(c.member("GM"), vito, wanda)
    await vito("dar", itens="6 PO", alvo=wanda.name)
    await gm("combate encerrar")
    await wanda("bolsa", itens="-4 PO")
    await c.admin("dar", itens=f"3 {POTION}", alvo=vito.name)


# Potions: powers with `usos` and `recarga:nunca`


async def drink(c, player, potion, count):
    """Drink between fights, each time after a wound for the potion to heal."""
    for _potion in range(count):
        await hurt(c.admin, player, 2)
        await player("usar", poder=potion)


@case("1.1.0")
async def potions_on_sheets(c):
    """Sheets in no fight, whose potion of 3 uses is full, partly spent, run out, and has 2 extra uses."""
    for name, count in (("Abel", 0), ("Bruna", 1), ("Ciro", 3)):
        await drink(c, await c.player(name, poderes=POTION), POTION, count)
    for name, sheet in (("Dalva", {"poderes": POTION}), ("Enzo", {})):
        player = await c.player(name, **sheet)
        if c.since("1.2.0"):
            await c.admin("poder dar", nome=POTION, alvo=name, usos=2)
        else:
            gm = await fight(c.member("GM"), player)
            await gm("poder dar", nome=POTION, alvo=name, usos=2)
            await gm("combate encerrar")


@case("1.1.0")
async def potions_in_fight(c):
    """Characters in an open fight whose potion is full, was partly spent before it, and ran out in it."""
    players = [await c.player(name, pv=10, poderes=POTION) for name in ("Fausto", "Gilda", "Horacio")]
    await drink(c, players[1], POTION, 1)
    gm = await fight(c.member("GM"), *players)
    await hurt(gm, players[2], 8)
    await use(gm, players[2].name, POTION, POTION, POTION)


@case("1.1.0")
async def secret_potion(c):
    """A secret potion that an admin listed on a sheet, and one that the admin gave in a fight."""
    ines, jair = await c.player("Ines"), await c.player("Jair")
    await c.admin("ficha editar", nome=ines.name, poderes=SECRET_POTION)
    gm = await fight(c.admin, ines, jair)
    await gm("poder dar", nome=SECRET_POTION, alvo=jair.name, usos=2)
    await hurt(gm, ines, 3)
    await use(gm, ines.name, SECRET_POTION)


@case("1.1.0")
async def retired_potion(c):
    """A partly spent potion with an accent in its name, whose power was removed from the campaign."""
    await create_potion(c, "Chá de losna")
    kleber = await c.player("Kleber", poderes="Chá de losna")
    await drink(c, kleber, "Chá de losna", 1)
    await fight(c.member("GM"), kleber)
    await c.admin("poder remover", nome="Chá de losna")


@case("1.1.0")
async def potion_uses_edited(c):
    """A potion whose `usos` went from 3 to 5 while its bearer, who had drunk one, was in a fight."""
    await create_potion(c, "Xarope")
    luzia = await c.player("Luzia", poderes="Xarope")
    await drink(c, luzia, "Xarope", 1)
    gm = await fight(c.member("GM"), luzia)
    await c.admin("poder editar", nome="Xarope", usos=5)
    await hurt(gm, luzia, 1)


@case("1.1.0")
async def potion_unlisted(c):
    """A partly spent potion that its owner then took off the sheet's list of powers."""
    mario = await c.player("Mario", poderes=POTION)
    await drink(c, mario, POTION, 1)
    await mario("ficha editar", nome=mario.name, poderes=REST_POWER)


@case("1.2.0")
async def potion_and_plain_item(c):
    """Plain items from before their potion's power was created. One of the two sheets also lists it."""
    neide, osmar = await c.player("Neide"), await c.player("Osmar")
    await neide("bolsa", itens="2 unguento")
    await osmar("bolsa", itens="4 unguentos")
    await create_potion(c, "Unguento")
    await neide("ficha editar", nome=neide.name, poderes="Unguento")
    gm = await fight(c.member("GM"), neide, osmar)
    await hurt(gm, neide, 3)
    await use(gm, neide.name, "Unguento")


@case("1.1.0")
async def potion_from_trait(c):
    """A Trait's potion: one drunk between fights, one drunk in an open fight, and one also listed."""
    await drink(c, await c.player("Pilar", tracos="Raizeiro"), POTION, 1)
    await c.player("Queila", tracos="Raizeiro", poderes=POTION)
    rui = await c.player("Rui", tracos="Raizeiro")
    gm = await fight(c.member("GM"), rui)
    await hurt(gm, rui, 3)
    await use(gm, rui.name, POTION)
    await gm("poder dar", nome=POTION, alvo=rui.name, usos=2)


@case("1.1.0")
async def potions_on_creatures(c):
    """Creatures with potions, which are spent, extra, secret, hidden or a Trait's, saved as `Tocaia`."""
    gm = await fight(c.admin, await c.player("Sofia"))
    await gm("inimigo adicionar", nome="Curandeiro", quantidade=2)
    await gm("inimigo adicionar", nome="Mateiro")
    await gm("inimigo adicionar", nome="Bruxo", oculto=True)
    await gm("dano", alvo="Curandeiro 1, Mateiro", pontos=5)
    await use(gm, "Curandeiro 1", POTION, REST_POWER)
    await use(gm, "Mateiro", POTION)
    await gm("poder dar", nome=POTION, alvo="Curandeiro 2", usos=2)
    await gm("poder dar", nome=POTION, alvo=ENEMY, usos=1)
    await gm("poder dar", nome=SECRET_POTION, alvo="Bruxo", usos=1)
    if c.since("1.2.0"):
        await gm("dar", itens="7 PO", alvo="Curandeiro 1")
    await gm("encontro salvar", nome="Tocaia")
    await gm("encontro criar", nome="Romaria", inimigos="2 Curandeiro, 1 Mateiro")
    await gm.elsewhere("combate iniciar", encontro="Tocaia")


@case("1.2.0")
async def full_bag(c):
    """A bag of 50 kinds, on a sheet with two kinds of potion, in an open fight."""
    telma = await c.player("Telma", poderes=POTION)
    kinds = [f"pedra {first}{second}" for first in "bcdfg" for second in "bcdfghjklp"]
    await telma("bolsa", itens=", ".join(kinds))
    await c.admin("poder dar", nome=SECRET_POTION, alvo=telma.name, usos=2)
    gm = await fight(c.member("GM"), telma)
    await hurt(gm, telma, 3)
    await use(gm, telma.name, POTION)


@case("1.2.0")
async def secret_items(c):
    """A secret weapon, power and potion that an admin gave, and items of those names that a player wrote."""
    ulisses, vilma = await c.player("Ulisses"), await c.player("Vilma")
    await c.admin("dar", itens=f"{SECRET_WEAPON}, {SECRET_POWER}, 2 {SECRET_POTION}", alvo=ulisses.name)
    await vilma("bolsa", itens=f"{SECRET_WEAPON}, {SECRET_POWER}, 4 {SECRET_POTION}")
    await fight(c.member("GM"), ulisses, vilma)
    await ulisses("sacar", arma=SECRET_WEAPON)
    await ulisses("usar", poder=SECRET_POWER)


# Who played in whose fight


@case()
async def two_gms_in_turn(c):
    """Wilson played under GM and then under Other GM. Ximena played only under GM. Both fights ended."""
    wilson, ximena = await c.player("Wilson"), await c.player("Ximena")
    first = await fight(c.member("GM"), wilson, ximena)
    await first("combate encerrar")
    second = await fight(c.member("Other GM").elsewhere, wilson.elsewhere)
    await second("combate encerrar")


@case()
async def older_fight_played_last(c):
    """A player who joined GM's fight, then Other GM's, and then acted in GM's."""
    yuri = await c.player("Yuri")
    await fight(c.member("GM"), yuri)
    await fight(c.member("Other GM").elsewhere, yuri.elsewhere)
    await asyncio.sleep(1.1)  # Times are stored in whole seconds.
    await yuri("focar")


@case()
async def own_fight(c):
    """Zilda played under GM, and then in her own fight. Artur played only in Zilda's."""
    zilda, artur = await c.player("Zilda"), await c.player("Artur")
    first = await fight(c.member("GM"), zilda)
    await first("combate encerrar")
    await fight(zilda.elsewhere, zilda.elsewhere, artur.elsewhere)


@case()
async def brought_in_only(c):
    """Berta played under GM. Other GM then brought in her and Celso, and neither of them acted."""
    berta, celso = await c.player("Berta"), await c.player("Celso")
    first = await fight(c.member("GM"), berta)
    await first("combate encerrar")
    await fight(c.member("Other GM").elsewhere, brought=[berta, celso])


# Older forms of panels, events and orders


@case()
async def panel_and_events(c):
    """A stored panel, and the events of a distraction and of ability Tests with and without a target."""
    diana, elias = await c.player("Diana"), await c.player("Elias")
    gm = await fight(c.member("GM"), diana, elias)
    await diana("distrair", alvo=ENEMY)
    await diana("habilidade", descricao="sobe no telhado")
    await elias("habilidade", descricao="derruba o chapéu", alvo=ENEMY, modo="vantagem")
    await gm("combate painel")


@case("1.2.0")
async def orders(c):
    """Orders of many kinds, left by players who act after the enemies. Fred is up, and Nuno is dying."""
    fred = await c.player("Fred")
    names = ("Graça", "Helio", "Irene", "Julio", "Karen", "Leo", "Mila", "Nuno")
    players = [await c.player(name, arma="Arco", poderes=POTION) for name in names]
    graca, helio, irene, julio, karen, leo, mila, nuno = players
    await graca("bolsa", itens="10 PO")
    gm = c.member("GM")
    await gm("combate iniciar", inimigos=f"1 {ENEMY}")
    for player in (fred, *players):
        await player("iniciativa")
    await gm("combate editar", quem=", ".join(names), ordem="depois")
    await gm("proximo")
    await hurt(gm, graca, 3)
    await hurt(gm, nuno, 6)
    await gm("condicao", alvo=mila.name, nome="Presa", ate="defesa")
    await graca.order("usar", poder=POTION, alvo=graca.name)
    await graca.order("dar", itens=f"4 PO, {POTION}", alvo=helio.name)
    await helio.order("focar")
    await helio.order("atacar", alvo=ENEMY, descricao="mira no chapéu")
    await irene.order("desviar")
    await irene.order("cobertura")
    await julio.order("guardar")
    await julio.order("sacar", arma="Espada curta")
    await karen.order("mover", destino="até a porteira")
    await karen.order("distrair", alvo=ENEMY)
    await leo.order("habilidade", descricao="sobe na cerca")
    await leo.order("acao", descricao="acende a tocha")
    await mila.order("defesa")
    await mila.order("estabilizar", alvo=nuno.name)
