import re
from collections import namedtuple
from string import Formatter

import polib
import pytest

from bot.i18n import LOCALES, Language, _, ngettext, speaking
from tests.bot.sentences import sentences
from tests.bot.table import new_bot

Message = namedtuple("Message", "context id string fuzzy")


def entries(language):
    files = sorted((LOCALES / language.locale).glob("*.po"))
    return [
        Message(e.msgctxt, (e.msgid, e.msgid_plural), tuple(e.msgstr_plural.values()), e.fuzzy)
        if e.msgid_plural
        else Message(e.msgctxt, e.msgid, e.msgstr, e.fuzzy)
        for path in files
        for e in polib.pofile(str(path), encoding="utf-8")
    ]


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def placeholders(texts):
    return {name for text in forms(texts) for _, name, _, _ in Formatter().parse(text) if name}


PORTUGUESE = [message for message in entries(Language.PORTUGUESE) if message.context != "name"]


@pytest.fixture
async def tree(sqlite_url):
    """The commands as Discord gets them."""
    bot = new_bot(sqlite_url, dice=None)
    await bot.load_commands()
    return [
        await command.get_translated_payload(bot.tree, bot.tree.translator)
        for command in bot.tree.get_commands()
    ]


def children(node):
    return [*node.get("options", []), *node.get("choices", [])]


def nodes(roots):
    for node in roots:
        yield node
        yield from nodes(children(node))


def test_portuguese_has_every_sentence_once_and_no_other():
    translated = [(message.context, message.id) for message in PORTUGUESE]

    assert set(translated) == {(context, message) for _, context, message in sentences()}
    assert len(translated) == len(set(translated))
    assert all(all(forms(message.string)) and not message.fuzzy for message in PORTUGUESE)


def test_translations_keep_their_placeholders():
    assert [m.id for m in PORTUGUESE if placeholders(m.string) != placeholders(m.id)] == []


def test_portuguese_counts_zero_as_a_plural():
    with speaking(Language.PORTUGUESE):
        assert [ngettext("{n} success", "{n} successes", n) for n in (0, 1, 2)] == [
            "0 sucessos",
            "1 sucesso",
            "2 sucessos",
        ]
    with speaking(Language.ENGLISH):
        assert _("Undo") == "Undo"


def test_english_has_every_name_and_no_other(tree):
    assert {message.id for message in entries(Language.ENGLISH)} == {node["name"] for node in nodes(tree)}


def test_the_commands_fit_discords_limits_in_both_languages(tree):
    def texts(node, field):
        return [node[field], *node.get(f"{field}_localizations", {}).values()] if field in node else [""]

    for root in tree:
        size = 0
        for node in nodes([root]):
            size += max(map(len, texts(node, "name"))) + max(map(len, texts(node, "description")))
            size += len(str(node.get("value", "")))
            english = [child["name_localizations"]["en-US"] for child in children(node)]
            assert len(set(english)) == len(english) <= 25
            if "value" not in node:
                assert all(re.fullmatch("[a-z_]{1,32}", name) for name in texts(node, "name"))
                assert node["description_localizations"]["en-GB"]
                assert all(len(text) <= 100 and not text.endswith("…") for text in texts(node, "description"))
        assert size <= 8000


@pytest.mark.parametrize("language", Language)
def test_every_command_that_a_sentence_names_exists_in_its_language(tree, language):
    def name(node):
        return node["name_localizations"]["en-US"] if language is Language.ENGLISH else node["name"]

    real = {name(root) for root in tree}
    real |= {f"{name(root)} {name(sub)}" for root in tree for sub in root["options"] if sub["type"] == 1}
    texts = [text for m in PORTUGUESE for text in forms(m.id if language is Language.ENGLISH else m.string)]
    named = {command for text in texts for command in re.findall("`/([a-z]+(?: [a-z]+)?)`", text)}

    assert len(named) > 30
    assert named - real == set()
