import re

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.ui.markup import listed, paginate, plain
from rules.names import tidy


@given(st.text("*_~`|[]()<>#-+\\.1a @:", min_size=1).map(tidy).filter(bool))
def test_escaped_text_renders_as_it_was_typed(typed):
    opening, inline, _closing = MarkdownIt().enable("strikethrough").parse(plain(typed))

    assert opening.type == "paragraph_open"
    assert [(part.type, part.content.replace("\u200b", "")) for part in inline.children] == [("text", typed)]


def test_escaped_text_mentions_nobody():
    assert not re.search(r"@everyone|@here|<@[!&]?\d", plain("@everyone @here <@1> <@&2> <@!3>"))


def test_a_long_list_counts_the_names_that_it_leaves_out():
    assert listed("abcd", most=2) == "**a**, **b** (+2)"


@given(st.lists(st.text("ab", min_size=1, max_size=8)))
def test_pages_keep_every_line_whole_and_in_order(lines):
    pages = paginate(lines, 10)

    assert all(len(page) <= 10 for page in pages)
    assert [line for page in pages for line in page.split("\n")] == lines
