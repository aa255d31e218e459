"""The docs against the command tree and the Portuguese catalogue."""

import re

import polib
import pytest

from docs.scripts.reference import PAGE, all_commands, reference, samples

REGENERATE = "docs/comandos.md is stale. Run: python -m docs.scripts.reference"
MANUAL = ["guia", "mestre", "admin", "regras", "poderes", "planilhas", "dados", "mapas", "privacidade"]


def text_of(page):
    return PAGE.with_stem(page).read_text("utf-8")


async def test_the_reference_is_current():
    assert PAGE.read_text("utf-8") == await reference(), REGENERATE
    assert all(path.read_bytes() == data for path, data in samples().items()), REGENERATE


async def test_the_reference_explains_each_option_under_its_command_or_among_the_common_ones():
    page, _, common = (await reference()).partition("## Opções comuns")
    for command in await all_commands():
        entry = re.search(rf"^\*\*`{command.name}`.*?\n\n", page, re.MULTILINE | re.DOTALL)[0]
        for option in command.options:
            assert f"`{option['name']}`" in entry
            explained = rf"^- \**`{option['name']}`[^:,\n]*: {re.escape(option['description'])}"
            assert re.search(explained, entry + common, re.MULTILINE), (command.name, option["name"])


@pytest.mark.parametrize("page", MANUAL)
async def test_the_manual_names_real_commands_options_and_choices(page):
    commands = {command.name: command for command in await all_commands()}
    typed = re.findall(r"`(/[a-z]+(?: [a-z]+\b(?!:))?)([^`]*)`", text_of(page))
    assert typed
    for name, rest in typed:
        options = {option["name"]: option for option in commands[name].options}
        for option, value in re.findall(r" ([a-z_]+):(\S*)", rest):
            choices = [choice["name"] for choice in options[option].get("choices", [])]
            assert value in choices or not choices, (name, option, value)


def test_what_the_manual_sets_in_bold_is_the_label_of_a_button_or_a_select():
    catalogues = (PAGE.parents[1] / "bot" / "locales" / "pt_BR").glob("*.po")
    labels = {entry.msgstr for path in catalogues for entry in polib.pofile(str(path))}
    prose = re.sub(r"^>.*|`[^`]*`", "", "\n".join(map(text_of, MANUAL)), flags=re.MULTILINE)
    bold = {" ".join(label.split()) for label in re.findall(r"\*\*([^*]+)\*\*", prose)}
    assert "Iniciativa" in bold and not bold - labels


@pytest.mark.parametrize("page", sorted(PAGE.parent.glob("*.md")), ids=lambda page: page.name)
def test_links_lead_to_existing_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
