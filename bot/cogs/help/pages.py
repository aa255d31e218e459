"""The text of `/ajuda`: a one-screen introduction to play, and a page for each topic."""

from enum import StrEnum

import discord

from bot.i18n import N_, _, pgettext
from bot.ui.reply import Reply


class Topic(StrEnum):
    ATTACK = "atacar"
    FOCUS = "focar"
    DODGE = "desviar"
    DISTRACT = "distrair"
    COVER = "cobertura"
    MOVE = "mover"
    ABILITY = "habilidade"
    DRAW = "sacar"
    OTHER = "acao"
    SHEET = "ficha"
    MAP = "mapa"
    DICE = "rolar"
    GM = "mestre"
    ADMIN = "admin"
    POWERS = "poder"
    DEFENCE = "defesa"
    PREPARING = "encontro"
    PACE = "ritmo"
    REST = "descansar"
    TRAIT = "traco"
    WEAPON = "arma"
    BAG = "bolsa"
    ASKING = "pedir"


_PAGES = {
    None: N_(
        "**1.** The GM opens a fight: `/fight start`.\n"
        "**2.** Tap **Initiative** or use `/initiative`. You need no sheet.\n"
        "**3.** On your turn you have **2 Actions**. The newest message has the buttons: tap a name to "
        "attack, or **Focus**, **Dodge** or **More…** Each also has a command, such as `/attack`.\n"
        "**4.** Out of Actions? Whoever is next just acts. To stop early, use **More…** or `/next`.\n"
        "\n"
        "🎲 A Test rolls 2d6, and each **5 or 6** is a success. Advantage rolls 3d6; Disadvantage, 1d6.\n"
        "💥 Each success deals 1 damage, or 2 with a heavy weapon. At 0 HP you fall.\n"
        "\n"
        "📋 `/sheet view` has your sheet, with buttons to roll a Test, use a power, open your bag (`/bag`)"
        " and rest (`/rest`).\n"
        "🎭 The GM asks for a Test with `/ask`, and runs the evening from `/campaign view`.\n"
        "\n"
        "`/help` has a topic for each of these, and for each Action."
    ),
    Topic.ATTACK: N_(
        "`/attack` rolls 3d6 with a weapon that you have mastered, 2d6 if you are proficient in it or "
        "its group, and otherwise 1d6.\n"
        "Damage is successes × the weapon's damage, plus bonuses, minus resistance.\n"
        "A weapon that is not in hand is drawn first, for 2 Actions in all.\n"
        "Describe the blow: the GM may reward it. `/odds` tells your chances."
    ),
    Topic.FOCUS: N_(
        "`/focus` makes your next attack succeed on **4, 5 or 6**. It waits for that attack, even into "
        "another turn, and does not stack. `/odds` compares it with attacking twice."
    ),
    Topic.DODGE: N_(
        "After `/dodge`, and until your next turn starts, the bot rolls 1d6 whenever you are hit. "
        "A 5 or 6 cancels all the damage."
    ),
    Topic.DISTRACT: N_(
        "`/distract` makes an opponent who sees or hears you roll 1d6. On 1 to 4, an **ally's** next attack "
        "or ability Test against them succeeds on 4, 5 or 6. It does not help your own."
    ),
    Topic.COVER: N_(
        "After `/cover`, and until your next turn starts, ranged attacks on you roll only 1d6. "
        "Melee attacks do not change, nor do shots that the cover is not in the way of."
    ),
    Topic.MOVE: N_(
        "`/move` covers about 10 m. Without a map the GM judges distances. On a map that is 5 squares: "
        "name a square such as C4, or someone to approach."
    ),
    Topic.ABILITY: N_(
        "`/ability` spends an Action on a Test: climbing, a spell, first aid. The GM says what a success "
        "does. `/test` rolls a Test at any time, and costs nothing."
    ),
    Topic.DRAW: N_(
        "`/draw` puts a weapon in your hand and `/sheathe` puts it away, for an Action each. "
        "Fists, improvised weapons and spells need no drawing. An empty hand attacks unarmed."
    ),
    Topic.OTHER: N_(
        "`/action` spends an Action on anything else: opening a door, picking something up, a manoeuvre. "
        "`/give` hands over an item from your bag."
    ),
    Topic.SHEET: N_(
        "Your first `/initiative` makes a sheet with 6 HP. `/sheet view` has buttons to roll a Test, use "
        "a power, open the bag, rest, edit the sheet and make another.\n"
        "HP, uses, conditions and the bag are the same in and between fights. `/sheet edit` takes a "
        "`portrait`, or makes a sheet a `companion` that fights beside you.\n"
        "`/forget me` erases your data."
    ),
    Topic.MAP: N_(
        "The GM lays a map with `/map create`, from plain tiles or an `image`, paints it with `/map "
        "terrain` and moves anyone with `/map place`.\n"
        "A square is 2 m. Difficult ground costs double; walls block paths and shots. Beside cover "
        "terrain, Cover only hinders the shots that cross it."
    ),
    Topic.DICE: N_(
        "`/roll` takes `2d6+1`, `4d6kh3` (keep the highest), `3d6!` (explode), `3d6>>5` (count successes), "
        "`6#4d6` (repeat), `d%` and `dF`, with a label after a space. A secret roll shows only to you, "
        "with a button to show it to the GM."
    ),
    Topic.GM: N_(
        "**Open:** `/fight start` with enemies such as `2 cultistas, 1 ogro`; `/enemy add` brings more, "
        "or allies.\n"
        "**Run:** `/next` starts round 1 and passes turns. `/enemy attack` plays every enemy at once, "
        "`/ask` asks for a Test and `/give` hands out loot.\n"
        "**Overrule:** `/undo`, `/damage`, `/heal`, `/condition`, `/fight edit`. Any Action can name who "
        "acts, and be free.\n"
        "**See:** **More…** has the enemies' real numbers, and `/simulate` tells how deadly a fight is.\n"
        "**Close:** `/fight end`, then `/fight export`."
    ),
    Topic.POWERS: N_(
        "A power is a spell, a potion, a breath or a reaction. Yours are under **More…**, or use `/use`; "
        "some fire by themselves. Between fights, tap **Use** in `/sheet view`.\n"
        "`/power list` shows the campaign's. Take them with **Edit** in `/sheet view`; the GM hands out "
        "more with `/power give`."
    ),
    Topic.DEFENCE: N_(
        "`/save` rolls a Save Test, which costs no Action unless it is to break free of a condition. The GM "
        "names several targets, with the damage and condition for whoever fails.\n"
        "Under the house rule of death Tests, a fallen character rolls one each turn: a success gives 1 HP, "
        "and a second failure kills. An ally helps with `/stabilise`."
    ),
    Topic.PREPARING: N_(
        "`/encounter create` keeps a list of enemies, and `/encounter save` a fight that you set up in a "
        "private thread, map and all. `/encounter view` has the button that starts it, and "
        "`/encounter suggest` finds enemies for the party.\n`/enemy add` can hide enemies until "
        "`/enemy reveal`."
    ),
    Topic.PACE: N_(
        "For play by post, `/campaign pace` reminds whoever is up after a while, and passes a player's "
        "turn at a deadline. The GM can undo that, and the GM's own turn is never passed.\n"
        "If you act before your turn, the bot offers to keep the Action as an order, and plays it when "
        "your turn comes."
    ),
    Topic.ADMIN: N_(
        "**Who:** anyone with Manage Server, or named with `/campaign gm`.\n"
        "**An evening:** `/campaign view` has buttons for a new fight, a Test, loot, encounters, weapons,"
        " house rules and rest.\n"
        "**Campaigns:** `/campaign create` gives a channel its own; `/campaign rules` and `/campaign "
        "language` tune it.\n"
        "**Content:** start at `/weapon list`, `/bestiary list`, `/trait list` and `/power list`. Each "
        "group also creates and edits.\n"
        "**Spreadsheets:** each of those imports CSV, XLSX or JSON. Export first to see the columns.\n"
        "**Trouble:** `/diagnose` checks that the bot works in a channel.\n"
        "**Leaving:** `/campaign export` takes a campaign to another server; `/forget server` erases all."
    ),
    Topic.REST: N_(
        "Wounds last between fights. `/rest` heals 1 HP an hour. A full rest of 6 hours heals them all, "
        "brings back powers' uses and ends most conditions.\n"
        "Nobody rests during a fight. The GM rests the whole party with **Rest** in `/campaign view`."
    ),
    Topic.TRAIT: N_(
        "`/trait list` shows the campaign's Traits. Choose yours with **Edit** in `/sheet view`.\n"
        "Most work unasked, and each roll says which one helped. A Trait about a subject, such as "
        "sneaking, counts only when the Test has that `topic`: pick one of the suggestions, or type the "
        "Trait's name."
    ),
    Topic.WEAPON: N_(
        "`/weapon list` shows the campaign's weapons. Each is light, heavy or ranged. You roll 3d6 with "
        "one that you have mastered, 2d6 if you are proficient, and otherwise 1d6.\n"
        "Choose yours with **Edit** in `/sheet view`, and switch in a fight with `/draw`. An admin "
        "creates and edits weapons with the buttons under the list."
    ),
    Topic.BAG: N_(
        "`/bag` shows what your character carries, and changes it with a list such as `+3 tochas, -1 "
        "corda`. `/give` hands items to someone; the GM's `/give` creates loot.\n"
        "An item named after a power, such as a potion, is spent when you `/use` it."
    ),
    Topic.ASKING: N_(
        "`/ask` asks the party for a Test. Each player taps **Roll**, and the results gather in one "
        "message.\n"
        "Fill in `topic`, since a Trait about a subject counts only with it."
    ),
}


def page(topic: Topic | None, privacy_url: str | None) -> Reply:
    """Build a page as plain content, because a phone cannot tap a command's link inside an embed."""
    title = _("How to play") + (f" · {pgettext('name', topic)}" if topic else "")
    reply = Reply(f"### {title}\n{_(_PAGES[topic])}", private=True)
    if privacy_url:
        # In the content, the link would get a preview.
        reply.embed = discord.Embed(description=f"[{_('Privacy policy')}]({privacy_url.replace(')', '%29')})")
    return reply
