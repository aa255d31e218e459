import re

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.markup import as_typed, clip, listed, paginate, plain, unmarked
from rules.model.names import tidy


@given(st.text("*_~`|[]()<>#-+\\.1a @:", min_size=1).map(tidy).filter(bool))
def test_escaped_text_renders_as_it_was_typed(typed):
    opening, inline, _closing = MarkdownIt().enable("strikethrough").parse(plain(typed))

    assert opening.type == "paragraph_open"
    assert [(part.type, part.content.replace("\u200b", "")) for part in inline.children] == [("text", typed)]


TAGS = "<@123> <@!123> <@&123> <#123> <:dado_6:123> <a:fogo:123>"


def test_a_tag_is_left_to_be_drawn_but_nobody_can_mention_everyone():
    assert plain(f"*{TAGS}*") == rf"\*{TAGS}\*"
    assert not re.search("@everyone|@here", plain("@everyone @here"))


def test_no_id_shows_where_a_tag_is_not_drawn_or_is_cut():
    assert unmarked(TAGS) == "@… @… @… #… :dado_6: :fogo:"
    assert not any(re.search("[123]", unmarked(clip(TAGS, size))) for size in range(1, len(TAGS)))


@given(st.text("*_\\<>@:a1 -").map(tidy))
def test_escaping_can_be_taken_back(typed):
    assert as_typed(plain(typed)) == typed


def test_a_long_list_counts_the_names_that_it_leaves_out():
    assert listed("abcd", most=2) == "**a**, **b** (+2)"


@given(st.lists(st.text("ab", min_size=1, max_size=8)))
def test_pages_keep_every_line_whole_and_in_order(lines):
    pages = paginate(lines, 10)

    assert all(len(page) <= 10 for page in pages)
    assert [line for page in pages for line in page.split("\n")] == lines
