"""Simulated people who play with the real bot, in simcord's simulated Discord."""

import json
import re
import zlib
from dataclasses import dataclass, replace

import discord
from simcord.actors import _component_interaction

from bot.app import Peleja
from bot.storage import fights, tables
from bot.storage.engine import address
from rules.mechanics import turns

FIRST, LAST = [6, 1], [4, 4]


class ScriptedDice:
    def __init__(self):
        self.faces = []

    def roll(self, sides):
        assert self.faces, "the bot rolled a die that the test did not expect"
        return self.faces.pop(0)


def new_bot(url, dice, tidy_delay=0):
    return Peleja(address.parse(url), dice, shard_count=1, tidy_delay=tidy_delay)


def drawn(message):
    embeds = [(e.title, e.description, e.footer.text) for e in message.embeds]
    return "\n".join(filter(None, [message.content, *(text for parts in embeds for text in parts)]))


def text_of(message):
    """A message's text, with dice emojis and command mentions turned back into plain text."""

    def faces(run):
        dice = re.findall(r"dado(\d)(_sucesso)?", run[0])
        return "🎲 " + " · ".join(f"**{face}**✓" if success else face for face, success in dice)

    text = re.sub(r"<:dado\w+:\d+>(?: <:dado\w+:\d+>)*", faces, drawn(message))
    return re.sub(r"</([a-z ]+):\d+>", r"`/\1`", text)


def parts_of(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [part for row in rows for part in row["components"]]


def labels_of(message):
    return [item["label"] for part in parts_of(message) for item in part.get("options", [part])]


class Answer:
    """The messages with which the bot answered one interaction. One that was posted separately is first."""

    def __init__(self, result, announced=()):
        self.result = result
        own = [m for m in (result.response, *result.followups) if m]
        self.messages = [*announced, *own]
        self.text = "\n".join(map(text_of, self.messages))

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"Answer({self.text!r})"

    @property
    def message(self):
        return self.messages[0]

    @property
    def private(self):
        return is_private(self.message)

    @property
    def labels(self):
        return labels_of(self.message)

    async def file(self):
        return await self.message.attachments[0].read()


def is_private(message):
    return message.flags.ephemeral if isinstance(message, discord.Message) else message.ephemeral


def is_live(message):
    """Whether a message is a fight's live message, judged by its buttons' ids. Copied moves do not count."""
    ids = [part["custom_id"] for part in parts_of(message)]
    return not is_private(message) and any(re.fullmatch(r"peleja:(more:\d+|open)", each) for each in ids)


def panel_buttons(stored):
    """The id of each of a fight's buttons, by label, whether or not a message offers it now."""
    verbs = {
        "Atacar": "attack", "Focar": "focus", "Desviar": "dodge", "Mover": "move", "Distrair": "distract",
        "Cobertura": "cover", "Mais": "more", "Iniciativa": "join", "Inimigos atacam": "volley",
        "Com tudo": "all-out", "Pôr inimigos": "reinforce", "Encerrar": "end",
    }  # fmt: skip
    return {label: f"peleja:{verb}:{stored.id}" for label, verb in verbs.items()} | {
        "Próximo": f"peleja:next:{stored.id}:{turns.upcoming(stored.fight).turn}",
        "Mestre": f"peleja:screen:{stored.id}:0",
        "Desfazer": f"peleja:undo:{stored.id}:{stored.version}",
        "Registro": f"peleja:log:{stored.id}:0",
    }


@dataclass
class Person:
    table: "Table"
    member: object
    channel: object
    locale: str = "pt-BR"

    def at(self, channel):
        return replace(self, channel=channel)

    def speaking(self, locale):
        return replace(self, locale=locale)

    def visiting(self, host):
        """Return the same user as an ordinary member of the host's server, in the host's channel."""
        return replace(self, member=host.member.guild.add_member(self.member.user), channel=host.channel)

    async def slash(self, command, dice=(), **options):
        """Send a command and return its answer. The bot must roll exactly the faces in `dice`."""
        options = {
            name: getattr(value, "member", value) if isinstance(value, Person) else value
            for name, value in options.items()
        }
        return await self.do(lambda: self.member.slash(self.channel, command, **options), dice)

    async def press(self, message, label, dice=()):
        """Press the button, or pick the option, whose label starts with `label`."""
        message = message.message if isinstance(message, Answer) else message
        for part in parts_of(message):
            if picked := [o["value"] for o in part.get("options", []) if o["label"].startswith(label)]:
                self.table.taps += 2
                return await self.do(
                    lambda p=part: self.member.select(message, picked[:1], custom_id=p["custom_id"]), dice
                )
            if part.get("label", "").startswith(label):
                self.table.taps += 1
                return await self.do(
                    lambda p=part: self.member.click(message, custom_id=p["custom_id"]), dice
                )
        raise AssertionError(f"no {label!r} among {labels_of(message)}")

    async def select(self, answer, *labels):
        """Pick, in a message's one select, the options whose labels start with these."""
        (part,) = (part for part in parts_of(answer.message) if "options" in part)
        picked = [o["value"] for o in part["options"] if o["label"].startswith(labels)]
        assert len(picked) == len(labels), labels_of(answer.message)
        return await self.do(lambda: self.member.select(answer.message, picked, custom_id=part["custom_id"]))

    async def press_even_if_gone(self, message, part, dice=()):
        """Press a component even if an edit has removed it, as a client that is out of date can.

        If the whole message was deleted, it sends `/combate registro` instead.
        """
        channels = self.table.env.backend.messages.values()
        stored = next((messages[message.id] for messages in channels if message.id in messages), None)
        if stored is None:
            return await self.slash("combate registro")
        data = {"custom_id": part["custom_id"], "component_type": part["type"]}
        data |= {"values": [part["options"][0]["value"]]} if "options" in part else {}
        return await self.do(lambda: _component_interaction(self.member, stored, data), dice)

    async def tap(self, label, dice=(), panel=None):
        """Press any of the fight's buttons, even if no message offers it. `panel` has ids saved earlier."""
        part = {"custom_id": (panel or await self.table.old_panel(self.channel))[label], "type": 2}
        return await self.press_even_if_gone(self.table.live, part, dice)

    @property
    def newest(self):
        """The last message that this person sees in the channel."""
        return self.channel.history(viewer=self.member)[-1]

    async def thumb(self, label, dice=()):
        """Press a button of the newest message, as someone who never scrolls up would."""
        return await self.press(self.newest, label, dice)

    async def fill(self, asked, text=None, dice=(), **fields):
        """Submit the modal that an answer opened."""
        return await self.do(lambda: self.member.submit_modal(asked.result, fields or {"text": text}), dice)

    async def suggest(self, command, option, typed="", **filled):
        self.table.locale = self.locale
        return await self.member.autocomplete(self.channel, command, option, typed, **filled)

    async def do(self, act, dice=()):
        self.table.locale, self.table.dice.faces = self.locale, list(dice)
        seen = {message.id for message in self.channel.history()}
        result = await act()
        own = {message.id for message in (result.response, *result.followups) if message}
        fresh = [m for m in self.channel.history() if m.id not in seen | own and not m.flags.ephemeral]
        answer = Answer(result, fresh)
        assert not self.table.dice.faces, f"some dice were not rolled: {answer}"
        return answer


class Table:
    """A server with a GM, an admin and two players, in one channel."""

    def __init__(self, env, url, dice):
        self.env, self.url, self.dice = env, url, dice
        self.locale, self.taps = "pt-BR", 0
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("mesa")
        self.gm, self.ana, self.bia = map(self.person, ("Mestre", "Ana", "Bia"))
        self.admin = self.manager(self.guild, self.channel)

    def person(self, name, roles=()):
        user = self.env.create_user("user", global_name=name)
        return Person(self, self.guild.add_member(user, roles=roles), self.channel)

    def manager(self, guild, channel):
        role = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        return Person(self, guild.add_member(self.env.create_user("Admin"), roles=[role]), channel)

    def other_server(self):
        """Create a server that shares nothing with this one, and return its admin."""
        guild = self.env.create_guild()
        return self.manager(guild, guild.create_text_channel("outra"))

    async def thread(self):
        parent = self.env.bot.get_channel(self.channel.id)
        await parent.create_thread(name="cena", type=discord.ChannelType.public_thread)
        await self.env.settle()
        return self.channel.threads[-1]

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(new_bot(self.url, self.dice))
        await old.database.close()

    async def stored(self, channel=None):
        async with self.env.bot.database.reading() as db:
            return (await fights.latest(db, (channel or self.channel).id))[0]

    async def old_panel(self, channel=None):
        return panel_buttons(await self.stored(channel))

    @property
    def boards(self):
        return list(filter(is_live, self.channel.history()))

    @property
    def live(self):
        return self.boards[-1]

    @property
    def board(self):
        return text_of(self.live)

    def now(self, answer):
        """Fetch an answer's message again, with any edits made since."""
        return next(message for message in self.channel.history() if message.id == answer.message.id)

    async def gather(self, rolls, **enemy):
        await self.gm.slash("combate iniciar")
        await self.gm.slash("inimigo adicionar", **{"nome": "Alvo", "pv": 20, "dados": 2, **enemy})
        for player, dice in rolls:
            await player.slash("iniciativa", dice)

    async def duel(self, **enemy):
        """Open a fight at round 1, with Ana to act, against an Alvo of 20 HP and 2 dice."""
        await self.gather([(self.ana, FIRST)], **enemy)
        return await self.gm.slash("proximo")

    async def state(self):
        return json.loads(await (await self.admin.slash("combate exportar", formato="json")).file())

    async def pointer(self):
        state = await self.state()
        return state["round"], state["active"], state["actions_left"]

    async def names(self):
        return [c["name"] for c in (await self.state())["combatants"]]

    async def get(self, name, key="hp"):
        return {c["name"]: c for c in (await self.state())["combatants"]}[name][key]

    async def refused(self, attempt):
        """Await `attempt`, check that its answer is private and the fight unchanged, and return its text."""
        before, answer = await self.state(), await attempt
        assert answer.private, answer
        assert await self.state() == before
        return answer.text

    async def exported(self, kind, admin=None):
        rows = json.loads(
            await (await (admin or self.admin).slash(f"{kind} exportar", formato="json")).file()
        )
        return {row["nome"]: row for row in rows}

    async def rows(self):
        """Read every stored row, by table. Receipts are left out, since they hold only ids and hashes."""
        found = {}
        async with self.env.bot.database.reading() as db:
            for name, table in tables.metadata.tables.items():
                rows = await db.execute(table.select().order_by(*table.primary_key))
                found[name] = [
                    [zlib.decompress(v) if isinstance(v, bytes) and name == "snapshots" else v for v in r]
                    for r in rows
                ]
        return {name: rows for name, rows in found.items() if rows and name != "receipts"}

    def requests(self, method):
        return [request for request in self.env.http_requests if request.method == method]

    def pinged(self):
        """List the ids of the users pinged by each message that pings anyone.

        It also checks that no message may ping a role or everyone.
        """
        bodies = [r.json.get("data") or r.json for r in self.requests("POST") if isinstance(r.json, dict)]
        allowed = [body["allowed_mentions"] for body in bodies if body.get("content") or body.get("embeds")]
        assert allowed and not any(mentions["parse"] or mentions.get("roles") for mentions in allowed)
        return [[int(user) for user in mentions["users"]] for mentions in allowed if mentions.get("users")]
