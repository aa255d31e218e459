"""The message for each refusal by the rules, which says what is wrong and what to do instead."""

from bot.i18n import N_, _
from bot.markup import bold, plain
from bot.ui import words
from rules.model.refusals import Reason, Refused

SENTENCES = {
    Reason.ENDED: N_("This fight is over. Open another with `/fight start`."),
    Reason.NOT_STARTED: N_(
        "Round 1 has not begun. When everyone has rolled initiative, the GM uses `/next`."
    ),
    Reason.EMPTY_FIGHT: N_("Nobody is in the fight yet. Use `/initiative` or `/enemy add`."),
    Reason.NOBODY_CAN_ACT: N_("Nobody can act. The GM goes on with `/heal`, `/condition` or `/fight end`."),
    Reason.NOT_IN_FIGHT: N_("That combatant has left the fight. Choose another; `/fight panel` lists them."),
    Reason.DOWN: N_("{who} is down, and cannot act until the GM uses `/heal`."),
    Reason.STUNNED: N_(
        "A condition keeps {who} from acting. Wait for it to end, or ask the GM to remove it."
    ),
    Reason.OUT_OF_TURN: N_("It is not {who}'s turn, but {target}'s. Wait, or ask the GM for a free Action."),
    Reason.TURN_OVER: N_("{who} has had this round's turn; now it is {target}'s. Wait for the next round."),
    Reason.NO_ACTIONS: N_("{who} has no Actions left. Whoever is next may just act."),
    Reason.NO_TIME_TO_DRAW: N_(
        "Drawing {weapon} and attacking takes 2 Actions, and {who} has 1. "
        "Attack with what is in hand, or just use `/draw`."
    ),
    Reason.SELF_TARGET: N_("{who} cannot be their own target. Choose another."),
    Reason.TARGET_DOWN: N_("{target} is already down. Choose someone who is standing."),
    Reason.NOT_AN_OPPONENT: N_("{target} is on the same side. Choose an opponent."),
    Reason.ONE_HEAVY_ATTACK: N_(
        "House rule: one heavy-weapon attack a turn, and {who} has made it. Choose another Action."
    ),
    Reason.ALREADY_FOCUSED: N_("{who} already has Focus, and it does not stack. Attack to use it."),
    Reason.ALREADY_DODGING: N_("{who} is already dodging. Choose another Action."),
    Reason.ALREADY_IN_COVER: N_("{who} already has Cover. Choose another Action."),
    Reason.ALREADY_DISTRACTED: N_("{target} is already distracted. Choose another target or Action."),
    Reason.ALREADY_IN_HAND: N_("{who} already holds {weapon}. Choose another weapon or Action."),
    Reason.NEEDS_NO_DRAWING: N_("{weapon} does not need to be drawn. Just choose it in `/attack`."),
    Reason.EMPTY_HAND: N_("{who} has no weapon in hand. Draw one with `/draw`."),
    Reason.ALREADY_JOINED: N_(
        "{who} is already in this fight. Each player brings one character, and rolls initiative once. To "
        "leave, use `/fight remove`."
    ),
    Reason.NAME_TAKEN: N_("Someone in this fight is already called {who}. Choose another name."),
    Reason.TOO_MANY_COMBATANTS: N_(
        "A fight holds {most} combatants, and has room for {count} more. Make room with `/fight remove`."
    ),
    Reason.TOO_MANY_CONDITIONS: N_("{who} already has {most} conditions, the limit. Remove one first."),
    Reason.NO_SUCH_CONDITION: N_("{who} has no condition called {condition}. See them with `/fight panel`."),
    Reason.OUT_OF_BOUNDS: N_("{count} is out of range. Use a number from {least} to {most}."),
    Reason.HIT_FORGOTTEN: N_("That attack was undone, or is too far back to reward. Use `/damage`."),
    Reason.NOT_ENEMIES_TURN: N_("The enemies cannot act now. Wait for their turn, or move on with `/next`."),
    Reason.NO_SUCH_ATTACKERS: N_("No enemy of that name may act now. Check the name, or leave it out."),
    Reason.NO_TARGETS: N_(
        "There is no opponent standing. The GM may use `/fight end`, add one, or `/heal` one."
    ),
    Reason.NO_MAP: N_("This fight has no map. The GM adds one with `/map create`."),
    Reason.MAP_TOO_SMALL: N_(
        "The map needs at least {count} squares without walls, one for each combatant. Use a larger map."
    ),
    Reason.OFF_THE_MAP: N_("{square} is off the map. Choose a square from A1 to {last}."),
    Reason.SQUARE_IS_WALL: N_("{square} is a wall. Choose another square."),
    Reason.SQUARE_TAKEN: N_("{target} is on {square}. Choose another square."),
    Reason.NEEDS_DESTINATION: N_("On a map, say where to: a square such as C4, or someone to approach."),
    Reason.TOO_FAR: N_(
        "The way to {square} takes {metres}, and a Move covers {reach}. You can get as far as {nearest}."
    ),
    Reason.NO_PATH: N_("No free path leads closer to {target}. Choose another destination."),
    Reason.ALREADY_IN_RANGE: N_(
        "{who} already has {target} in range. Attack, or move to a square such as C4."
    ),
    Reason.OUT_OF_RANGE: N_("{target} is {metres} away; {weapon} reaches {reach}. Get closer with `/move`."),
    Reason.OUT_OF_SIGHT: N_("{target} is {metres} away, behind a wall. Get a clear line with `/move`."),
    Reason.WRONG_FACES: N_("This Test rolls {count}d6. Type one number from 1 to 6 for each die."),
    Reason.ROOTED: N_("A condition keeps {who} from moving. Choose another Action."),
    Reason.DYING: N_("{who} is down, and can only roll against death. On their turn, use `/save`."),
    Reason.DEAD: N_("{who} has died. Only the GM's `/heal` changes that."),
    Reason.NOT_DYING: N_(
        "{target} is not dying. Only fallen characters can be stabilised, under the house rule of death "
        "Tests."
    ),
    Reason.NOT_AN_ALLY: N_("{target} is on the other side. Choose an ally."),
    Reason.NOT_ADJACENT: N_("{target} is not on a neighbouring square. Get closer with `/move`."),
    Reason.NOTHING_TO_ESCAPE: N_("{who} has no condition that a Save Test ends. Choose another Action."),
    Reason.NEVER_ENDS: N_(
        "That condition changes no Test, so it would never end. Give it another `effect`, or leave `until` "
        "out."
    ),
    Reason.NO_SUCH_POWER: N_("{who} has no power called {power}. Choose one from the list in `/use`."),
    Reason.FIRES_BY_ITSELF: N_("{power} triggers automatically, with no Action. Choose another power."),
    Reason.NO_USES: N_(
        "{who} has no uses of {power} left. Choose another Action, or ask the GM for more (`/power give`)."
    ),
    Reason.NEEDS_ONE_TARGET: N_("{power} takes one target. Name exactly one."),
    Reason.ONLY_ON_SELF: N_("{power} only works on its user. Try again without a target."),
    Reason.TOO_MANY_POWERS: N_("{who} already has {most} powers, the limit. Take one off the sheet first."),
    Reason.ALREADY_UNLIMITED: N_(
        "{who} already has {power}, with no limit of uses. There is nothing to add."
    ),
    Reason.PAUSED: N_("The fight stopped at the limit of skipped turns. The GM goes on with `/next`."),
    Reason.FIGHT_TOO_LARGE: N_(
        "That would take the fight past its size limit: it has room for {count} more with as many Traits and "
        "powers as {who}. Add fewer, shorten those Traits and powers, or make room with `/fight remove`."
    ),
    Reason.MUST_BREAK_FREE: N_(
        "A condition keeps {who} from doing anything but trying to break free. Use `/save`."
    ),
    Reason.UNHURT: N_("{target} is unhurt, and {power} only heals. Choose another target or Action."),
    Reason.NOT_IN_BAG: N_("{who} has no {item}. Check the item's full name with `/bag`."),
    Reason.NOT_ENOUGH: N_("{who} only has {item} ×{count}, and would need {needed}. Use a smaller amount."),
    Reason.TOO_MANY_KINDS: N_(
        "{who}'s bag holds {most} kinds of item. Take something out with `/bag` first."
    ),
    Reason.UNKNOWN_SPELL: N_(
        "{weapon} is a spell that {who} does not know. Choose another weapon, or add it to `mastered` or "
        "`proficient` with `/sheet edit`."
    ),
    Reason.NO_COVER_NEAR: N_(
        "There is no cover on a square next to {who}. Get beside some with `/move`, or choose another Action."
    ),
    Reason.NOTHING_TO_CURE: N_(
        "{power} would do nothing for {target}, who has none of these: {conditions}. Nothing was spent. "
        "Choose another target or Action."
    ),
    Reason.NOT_THE_SECRET_ITEM: N_(
        "Only an admin adds to the {item} that {target} has. Leave it out, or ask an admin."
    ),
    Reason.MAXIMUM_TOO_LOW: N_(
        "{who} has lost {count} HP, and keeps those wounds. Use a maximum above {count}, or `/heal` first."
    ),
    Reason.TOO_MANY_OF_ONE: N_("{who} can carry at most {item} ×{most}. Use a smaller amount."),
}


def explain(refused: Refused) -> str:
    return _(
        SENTENCES[refused.reason], **{name: _format_fact(name, fact) for name, fact in refused.facts.items()}
    )


def _format_fact(name: str, fact: object) -> str:
    if name in ("metres", "reach") and isinstance(fact, int | float):
        return words.metres(fact)
    return (
        bold(str(fact))
        if name in ("who", "target")
        else plain(str(fact))
        if isinstance(fact, str)
        else str(fact)
    )
