import re

from discord.ext.commands import GroupCog

from bot import features
from bot.cogs.help.pages import Topic
from bot.i18n import LOCALES


async def test_help_is_private_and_every_command_that_it_names_exists(table):
    commands = {command.qualified_name for command in table.env.bot.tree.walk_commands()}
    pages = [await table.ana.slash("ajuda")]
    pages += [await table.ana.slash("ajuda", topico=topic.value) for topic in Topic]
    assert all(page.private for page in pages) and len({page.text for page in pages}) == len(pages)
    named = {name for page in pages for name in re.findall(r"`/([a-z]+(?: [a-z]+)?)`", page.text)}
    assert {"iniciativa", "combate iniciar", "campanha criar"} <= named <= commands


async def test_every_page_is_content_whose_commands_are_all_links(sqlite_table):
    for topic in Topic:
        page = (await sqlite_table.ana.slash("ajuda", topico=topic.value)).message
        assert not page.embeds and "</" in page.content and "`/" not in page.content, topic


def test_no_sentence_names_a_bare_group_since_its_link_would_run_nothing():
    groups = {cog.__cog_group_name__ for cog in features.registered().cogs if issubclass(cog, GroupCog)}
    text = "".join(path.read_text("utf-8") for path in (LOCALES / "pt_BR").glob("*.po"))
    assert {"arma", "combate"} <= set(map(str, groups))
    assert not [group for group in groups if f"`/{group}`" in text]
