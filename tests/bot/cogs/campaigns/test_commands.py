import json

from tests.bot.table import FIRST


async def test_channels_play_their_own_campaign_and_threads_their_parents(table):
    await table.ana.slash("ficha criar", nome="Lia")
    assert not (await table.admin.slash("campanha criar", nome="Sertão")).private
    await table.admin.slash("arma criar", nome="Peixeira", grupo="leve")
    thread, unbound = await table.thread(), table.guild.create_text_channel("geral")

    assert "Peixeira" in await table.ana.at(thread).slash("arma listar")
    assert "Peixeira" not in await table.ana.at(unbound).slash("arma listar")
    assert "Você não tem ficha" in await table.ana.slash("ficha ver")
    assert "**Lia**" in await table.ana.at(unbound).slash("ficha ver")
    assert "**Padrão** · nos canais sem campanha própria\n**Sertão** · neste canal" in await table.ana.slash(
        "campanha listar"
    )
    assert "já tem uma campanha" in await table.admin.slash("campanha criar", nome="sertao")

    await table.admin.at(thread).slash("campanha usar", nome="padrao")
    assert "### Padrão" in await table.ana.at(thread).slash("campanha ver")
    assert "### Sertão" in await table.ana.slash("campanha ver")


async def test_a_channel_and_its_thread_fight_apart_and_a_gm_runs_only_their_own(table):
    await table.duel()
    thread = await table.thread()
    await table.bia.at(thread).slash("combate iniciar", inimigos="ogro")
    assert "Só o Mestre" in await table.gm.at(thread).slash("combate encerrar")
    assert "Só o Mestre" in await table.refused(table.bia.slash("combate encerrar"))
    assert "Fim do combate" in await table.bia.at(thread).slash("combate encerrar")
    assert await table.pointer() == (1, "Ana", 2)


async def test_servers_share_nothing(table):
    await table.admin.slash("campanha criar", nome="Sertão")
    await table.admin.slash("arma criar", nome="Peixeira", grupo="leve")
    stranger = table.other_server()
    for command in ("campanha usar", "campanha apagar"):
        assert "Não encontrei" in await stranger.slash(command, nome="Sertão")
    assert "agora usa" in await stranger.slash("campanha criar", nome="Sertão")
    assert "Peixeira" not in await table.exported("arma", stranger)


async def test_named_gms_administer_their_campaign_alone_and_only_they_open_fights(table):
    role = table.guild.create_role("Narradores")
    narrator, elsewhere = table.person("Nara", [role]), table.guild.create_text_channel("geral")
    await table.admin.slash("campanha criar", nome="Sertão")
    named = await table.admin.slash("campanha mestre", membro=table.gm, cargo=role)
    assert table.gm.member.mention in named and role.mention in named and table.pinged() == []

    assert "Só os Mestres" in await table.ana.slash("combate iniciar")
    await table.gm.slash("combate iniciar")
    assert "Fim do combate" in await narrator.slash("combate encerrar")
    assert "Criei" in await narrator.slash("traco criar", nome="Forte")
    assert "Gerenciar servidor" in await narrator.at(elsewhere).slash("traco criar", nome="Forte")
    for command in ("campanha usar", "campanha apagar"):
        assert "Gerenciar servidor" in await narrator.slash(command, nome="Padrão")

    await table.admin.slash("campanha mestre", cargo=role, remover=True)
    assert "Gerenciar servidor" in await narrator.slash("traco remover", nome="Forte")
    await table.gm.slash("campanha criar", nome="Minha")
    assert "Criei" in await table.gm.slash("traco criar", nome="Forte")


async def test_deleting_asks_first_offers_the_export_and_frees_the_channel(table):
    await table.admin.slash("campanha criar", nome="Sertão")
    board = await table.duel()
    asked = await table.admin.slash("campanha apagar")
    assert asked.private and "1 combate aberto" in asked
    copy = json.loads(await (await table.admin.press(asked, "Exportar antes")).file())
    assert copy["nome"] == "Sertão" and await table.pointer() == (1, "Ana", 2)

    again = await table.admin.slash("campanha apagar", nome="sert")
    assert "foi apagada" in await table.admin.press(asked, "Apagar")
    assert "não existe mais" in await table.admin.press(again, "Apagar")
    assert "### Padrão" in await table.ana.slash("campanha ver")
    assert (await table.ana.press(board, "Focar")).private
    assert not {"fights", "sheets", "log", "bindings"} & (await table.rows()).keys()


async def test_a_confirmation_is_worth_nothing_once_the_right_is_gone(table):
    await table.admin.slash("campanha mestre", membro=table.gm)
    asked = await table.gm.slash("campanha apagar")
    await table.admin.slash("campanha mestre", membro=table.gm, remover=True)
    for label in ("Exportar antes", "Apagar"):
        assert "Gerenciar servidor" in await table.gm.press(asked, label)


async def test_house_rules_apply_from_the_next_fight(table):
    await table.duel(resistencia=5)
    await table.admin.slash("campanha regras", dano_minimo=True, pesada_uma_vez=True)
    shown = await table.admin.slash("campanha regras", foco_em_testes=True)
    assert shown.text.count("☑️") == 3
    await table.ana.slash("atacar", [5, 1, 1])
    assert await table.get("Alvo") == 20
    await table.gm.slash("combate encerrar")

    await table.duel(resistencia=5, arma="Alabarda")
    await table.ana.slash("atacar", [5, 1, 1])
    assert await table.get("Alvo") == 19
    await table.ana.slash("focar")
    await table.gm.slash("atacar", [1, 1])
    assert "Regra da casa" in await table.refused(table.gm.slash("atacar"))
    await table.gm.slash("proximo")
    assert "**sucesso**" in await table.ana.slash("habilidade", [4, 1], descricao="Saltar")


async def test_an_open_fight_stays_with_the_campaign_that_it_began_in(table):
    await table.admin.slash("bestiario criar", nome="Saci", pv=7)
    await table.duel()
    assert "continua na campanha" in await table.admin.slash("campanha criar", nome="Nova")
    await table.gm.slash("inimigo adicionar", nome="Saci")
    await table.bia.slash("iniciativa", FIRST)
    assert await table.get("Saci") == 7
    assert "Você não tem ficha" in await table.bia.slash("ficha ver")


async def test_a_gm_who_has_left_the_server_can_still_be_removed(table):
    for gm in (table.gm, table.bia):
        await table.admin.slash("campanha mestre", membro=gm)
    table.guild.remove_member(table.gm.member)

    left = await table.admin.slash("campanha mestre", membro=table.gm.member.user, remover=True)
    assert left.text.splitlines()[0] == f"Mestres: <@{table.bia.member.id}>"
    assert "qualquer pessoa" in await table.admin.slash("campanha mestre", remover=True, todos=True)
