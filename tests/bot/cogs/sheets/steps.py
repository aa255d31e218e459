"""Steps that the tests of sheets share."""

import json

from tests.bot.table import FIRST


def fields_of(form):
    return {part["component"]["custom_id"]: part["component"] for part in form.result.modal["components"]}


async def send(person, form, **changes):
    """Submit a form as it was shown, but for `changes`."""
    shown = {
        name: [o["value"] for o in f["options"] if o.get("default")]
        if "options" in f
        else f.get("value") or ""
        for name, f in fields_of(form).items()
    }
    assert changes.keys() <= shown.keys()
    return await person.fill(form, **shown | changes)


async def export(table):
    return await (await table.admin.slash("campanha exportar")).file()


async def sheet(table, name="Ana"):
    return next(s["ficha"] for s in json.loads(await export(table))["fichas"] if s["ficha"]["nome"] == name)


async def rename(table, old, new):
    chooser = await table.admin.press(await table.admin.slash("arma listar"), "Editar")
    assert new in await send(table.admin, await table.admin.press(chooser, old), nome=new)


async def with_own_names(table):
    refusal = await table.ana.slash("ficha criar", nome="Ana", especialista="Maça (pesada)", tracos="Faro")
    return await table.ana.press(refusal, "Só anotar")


async def make_secrets(table):
    await table.admin.slash("arma criar", nome="Maça", grupo="leve", dano=9, so_mestre=True)
    await table.admin.slash("traco criar", nome="Faro", pv=9, descricao="Lobisomem", so_mestre=True)


async def with_dead_ana(table):
    await table.admin.slash("campanha regras", testes_de_morte=True)
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("dano", alvo="Ana", pontos=6)
    await table.gm.slash("proximo")
    await table.ana.slash("defesa", [1, 1])
    for _turn in range(2):
        await table.gm.slash("proximo")
    await table.ana.slash("defesa", [1])
    assert "morreu" in await table.ana.slash("ficha ver")
    await table.ana.slash("ficha criar", nome="Rosa")
