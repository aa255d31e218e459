def shown(asked):
    """By field, what a form starts with."""
    fields = [label["component"] for label in asked.result.modal["components"]]
    return {
        f["custom_id"]: f.get("value") or [o["value"] for o in f.get("options", []) if o.get("default")]
        for f in fields
    }


async def test_a_sheet_is_made_and_changed_in_a_form_that_keeps_what_was_refused(table):
    ana, typed = (
        table.ana,
        {"nome": "*Lia*", "pv": "muitos", "arma": ["Arco"], "tracos": ["Prosa boa", "Pé de vento"]},
    )
    refusal = await ana.fill(await ana.press(await ana.slash("ficha ver"), "Nova"), **typed)
    assert refusal.private and "`pv`" in refusal

    await table.restart()
    again = await ana.press(refusal, "Corrigir")
    assert shown(again) == typed | {"tracos": ["Pé de vento", "Prosa boa"], "poderes": []}
    made = await ana.fill(again, **typed | {"pv": "8 PV"})
    assert "8/8 PV" in made and "Especialista (3d6): Arco" in made and "Prosa boa" in made

    edited = await ana.fill(await ana.press(made, "Editar"), nome="Lia", pv="8", arma=["Adaga"], tracos=[])
    assert "Especialista (3d6): Adaga\n" in edited and "Traço:" not in edited
    assert "Editar" not in (await table.bia.slash("ficha ver", nome="Lia")).labels


async def test_an_admin_makes_and_changes_a_weapon_in_a_form(table):
    admin = table.admin
    assert not (await table.ana.slash("arma listar")).labels
    asked = await admin.press(await admin.slash("arma listar"), "Nova")
    assert "leve · 1 de dano por sucesso · 1,5 m" in await admin.fill(
        asked, nome="Foice", grupo=["leve"], alcance="1,5"
    )

    asked = await admin.press(await admin.press(await admin.slash("arma listar"), "Editar"), "Foice")
    await admin.fill(asked, **shown(asked) | {"grupo": ["pesada"]})
    assert [(await table.exported("arma"))["Foice"][key] for key in ("dano", "alcance")] == [2, 1.5]
