import re

from bot.cogs.help.pages import Topic


async def test_help_is_private_and_every_command_that_it_names_exists(table):
    commands = {command.qualified_name for command in table.env.bot.tree.walk_commands()}
    pages = [await table.ana.slash("ajuda")]
    pages += [await table.ana.slash("ajuda", topico=topic.value) for topic in Topic]
    assert all(page.private for page in pages) and len({page.text for page in pages}) == len(pages)
    named = {name for page in pages for name in re.findall(r"`/([a-z]+(?: [a-z]+)?)`", page.text)}
    assert {"iniciativa", "combate iniciar", "campanha criar"} <= named <= commands
