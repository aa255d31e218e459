"""Run the bot with dice that always show 1, so that every Test fails."""

import bot.cli


class Ones:
    def roll(self, sides):
        return 1


def main(arguments):
    return bot.cli.main(arguments, dice=Ones())
