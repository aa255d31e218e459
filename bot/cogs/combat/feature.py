"""What the combat feature adds to the bot."""

from bot.cogs.combat.commands import actions, enemies, fights, menu, saves
from bot.cogs.combat.play import from_elsewhere
from bot.interactions.registry import Registry


def setup(registry: Registry) -> None:
    registry.commands(actions.Actions, saves.Saves, fights.Turns, fights.Fights, enemies.Enemies)
    registry.buttons(
        actions.join,
        actions.attack,
        actions.hit,
        actions.strike,
        actions.reward,
        actions.act,
        actions.distract,
        actions.move,
        actions.column,
        actions.walk,
        actions.approach,
        actions.draw,
    )
    registry.buttons(enemies.reveal, enemies.volley, enemies.all_out, enemies.ask_whom)
    registry.buttons(
        fights.start,
        fights.next_turn,
        fights.pass_turn,
        fights.finish,
        fights.undo,
        fights.end,
        fights.screen,
        fights.log,
    )
    registry.buttons(menu.more, menu.panel, menu.depart, menu.ask_what)
    registry.buttons(saves.defend, saves.against_death, saves.stabilise, saves.survive)
    registry.buttons(from_elsewhere.update, from_elsewhere.leave, from_elsewhere.end)
    registry.forms(enemies.reinforce)
    registry.forms(menu.described)
