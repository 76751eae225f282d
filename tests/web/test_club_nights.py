"""A night with real cards, a league's week, and the links and tabs that go with them."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.web.test_tournaments import new_tournament, tap, tournament_of

LIST = "*Truco de sábado 17/01*\n1. Ana e Bia ✅\n2. Caio e Duda - Lagoa\n3. Edu\n4. Gil e Hugo\n5."


def type_score(player, *score):
    for side, points in enumerate(score):
        player.page.fill(f"#score-{side}", str(points))
    player.page.click("#save-score")
    expect(player.page.locator("dialog[open]")).to_have_count(0)


def test_a_bar_runs_groups_with_real_cards_from_a_pasted_list_to_a_champion(tables, new_player):
    owner, ana, gil, tv = new_player(), new_player(), new_player(), new_player(size=(1280, 720))
    ana.expected_errors.append("ERR_FAILED")
    owner.page.route(
        "**/v1/tournaments", lambda r: r.continue_(post_data={**r.request.post_data_json, "seeding": "entry"})
    )
    owner.page.goto(f"{tables.url}/c")
    owner.page.click("#new-tournament")
    owner.page.fill("#title", "Saturday")
    for name, value in (("way", "real"), ("format", "groups"), ("variant", "paulista")):
        owner.page.check(f"[name={name}][value={value}]")
    with owner.page.expect_response("**/v1/tournaments") as created:
        owner.page.click("#create")
    made = created.value.json()
    path, key = f"/v1/tournaments/{made['id']}", {"Authorization": f"Bearer {made['organiser_token']}"}
    tap(owner, "Paste a list")
    owner.page.fill("#list", LIST)
    owner.sees("Caio + DudaLeft out: Lagoa", "dialog")
    owner.sees("3. EduA team has 2 players", ".tournament-preview li:first-child")
    owner.check_screen()
    owner.page.fill("#list", LIST.replace("Edu", "Edu e Fê"))
    tap(owner, "Add 4 teams")
    tap(owner, "Ana / Bia")
    tap(owner, "Link")
    ana.page.clock.install()
    ana.page.goto(owner.page.input_value("dialog .share input"))
    tap(owner, "Close")
    gil.page.goto(tables.http.get(f"{path}/entries", headers=key).json()["teams"][3]["players"][0]["join_url"])
    owner.page.click("#start")
    owner.sees("Groups of 4, and then a knockout of 2.", "dialog")
    owner.page.click("#confirm")
    tv.page.goto(f"{owner.page.url}?tv")

    ana.sees("Table 1Round 1 · against Gil / Hugo")
    # One tap is answered long before the board shows it, and the next is lost on its way.
    ana.page.route("**/pad", lambda route: route.fulfill(status=204), times=1)
    with ana.page.expect_response("**/pad"):
        tap(ana, "+3 Ana / Bia")
    ana.page.clock.fast_forward(10_000)
    ana.page.route("**/pad", lambda route: route.abort(), times=1)
    with ana.page.expect_event("requestfailed"):
        tap(ana, "+6 Gil / Hugo")
    ana.page.click("#undo")
    tap(ana, "+1 Gil / Hugo")
    ana.page.clock.fast_forward(2000)
    tv.sees("Ana / Bia3Gil / Hugo1Table 1")
    ana.check_screen()
    expect(gil.page.locator("output")).to_have_text(["1", "3"])
    tap(gil, "+9 Ana / Bia")
    ana.page.click("#report")
    gil.sees("Ana / Bia sent: 12 × 1 for Ana / Bia.")
    gil.page.click("#final-score")
    type_score(gil, 12, 4)
    tv.sees("The results differ")
    tap(owner, "Decide")
    tap(owner, "Take 12 × 4, as Gil / Hugo sent")
    ana.sees("Next: table")

    # The other teams have no phones. Gil's wins the rest, and so is second.
    owner.page.locator("[data-live]", has_text="Caio").get_by_role("button").click()
    type_score(owner, 12, 0)
    for round_, pairings in enumerate(tables.http.get(path).json()["rounds"][1:], 1):
        for one in pairings:
            score = [12, 0] if one["teams"][0] in ("t1", "t4") else [0, 12]
            body = {"round": round_, "slot": one["slot"], "score": score}
            tables.http.post(f"{path}/results", json=body, headers=key).raise_for_status()
    gil.sees("Final · against Ana / Bia")
    gil.page.click("#final-score")
    type_score(gil, 12, 11)
    owner.sees("to be confirmed")
    tap(owner, "Score")
    tap(owner, "Take 12 × 11, as Gil / Hugo sent")
    tv.sees("Champion")
    owner.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    owner.page.emulate_media(media="print")
    expect(owner.page.locator("#page")).to_be_hidden()
    expect(owner.page.locator(".paper-round tr:visible")).to_have_count(7)


def test_a_leagues_week(tables, new_player):
    made, path, key, links = tournament_of(tables.http, ["Ana", "Bia", "Caio", "Duda"], start=False, round_days=7)
    # The first round is a week overdue, and the third has a week to run.
    first_day = date.today() - timedelta(14)
    tables.http.post(f"{path}/start", json={"first_day": str(first_day)}, headers=key).raise_for_status()
    ana, bia, owner = new_player(), new_player(), new_player()
    for each, link in ((ana, links["Ana"]), (bia, links["Bia"]), (owner, made["organiser_url"])):
        each.page.goto(link)
    ana.sees("against DudaRound 1 · overdue since")
    calendar = ana.page.get_by_role("link", name="Add my matches").get_attribute("href")
    assert tables.http.get(calendar).text.count("BEGIN:VEVENT") == 3
    ana.page.locator(".tournament-fixture", has_text="against Bia").get_by_role("button").dblclick()
    bia.sees("Ana can play until")
    bia.check_screen()
    tap(bia, "Play now")
    for each in (ana, bia):
        each.page.wait_for_selector(".held")
    tap(owner, "Decide")
    tap(owner, "Winner: Duda")
    owner.page.click("#confirm")
    owner.sees("Round 1: Duda was named the winner against Ana.")
    for each in (ana, bia):
        each.page.close()


def test_a_waiting_table_shows_its_clock_and_the_partners_link_and_a_settled_one_leads_back(tables, new_player):
    made, caio, duda = new_tournament(tables.http, seeding="entry"), new_player(), new_player()
    path, key = f"/v1/tournaments/{made['id']}", {"Authorization": f"Bearer {made['organiser_token']}"}
    for each in (caio, duda):
        each.expected_errors += ["404", "409"]
    for each, names in ((caio, ("Caio", "Duda")), (duda, ("Duda", "Caio"))):
        each.page.goto(tables.url)
        each.page.fill("#code", made["id"].lower())
        each.page.press("#code", "Enter")
        for index, name in enumerate(names):
            each.page.fill(f"#player-{index}", name)
        each.page.click("#enter")
        each.sees("1 team has entered")
    duda.sees("Someone called Caio has already entered")
    duda.page.click("#enter")
    duda.sees("has already entered", "#toast")
    tables.http.post(f"{path}/list", json={"text": "Zap: Edu, Fê"}, headers=key).raise_for_status()
    tables.http.post(f"{path}/start", headers=key).raise_for_status()
    duda.sees("This tournament has started")
    caio.sees("FinalCaio / Duda × ZapWalkover in")
    tables.http.post(f"{path}/time", headers=key).raise_for_status()
    caio.sees("The organiser has given extra time.")
    tap(caio, "Send Duda their link")
    duda.page.goto(tables.url)
    duda.page.fill("#code", f"Here: {caio.page.input_value('dialog .share input')}")
    tap(caio, "Close")
    duda.page.press("#code", "Enter")
    caio.sees("Missing: Edu, Fê")
    tables.http.post(f"{path}/results", json={"round": 0, "slot": 0, "winner": "t1"}, headers=key).raise_for_status()
    caio.sees("You won the tournament!")


def test_an_organisers_link_that_was_cut_short_leaves_the_key_and_a_removal_is_undone(tables, new_player):
    made, _, _, links = tournament_of(tables.http, ["Ana", "Bia"], start=False)
    owner, ana = new_player(), new_player()
    for each in (owner, ana):
        each.expected_errors.append("401")
    owner.page.goto(made["organiser_url"])
    owner.page.wait_for_selector("#start")
    owner.page.goto(made["organiser_url"][:-5])
    owner.sees("This is not the organiser's link", "#toast")
    ana.page.goto(links["Ana"])
    ana.sees("You are in")
    for name in ("Ana", "Remove the team", "Remove the team"):
        tap(owner, name)
    ana.sees("Your link no longer works")
    tap(owner, "Bring it back")
    ana.sees("You are in")


def test_seven_tabs_leave_connections_free_and_a_table_in_either_tournament_reaches_the_player(tables, player):
    first, second = (tournament_of(tables.http, ["Ana", "Bia"], start=False) for _ in range(2))
    player.context.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    player.page.goto(first[3]["Ana"])
    player.sees("You are in")
    for _ in range(6):  # A browser opens six connections to a server.
        player.page = player.new_tab()
        player.page.clock.install()
        player.page.goto(second[3]["Ana"])
        player.sees("You are in")
    tables.http.post(f"{first[1]}/start", headers=first[2]).raise_for_status()
    player.until(lambda: player.page.clock.fast_forward(10_000) or "/t/" in player.page.url)


def test_the_scorepad_alone_keeps_its_score_in_the_games_own_steps(tables, player):
    player.page.goto(tables.url)
    player.page.get_by_role("link", name="Scorepad").click()
    player.page.click("#new-game")
    player.page.check("[name=variant][value=paulista]")
    player.page.click("#begin")
    for name in ("+9 Us", "+1 Them", "+6 Us"):
        tap(player, name)
    player.sees("That match goes to Us")
    player.page.reload()
    player.page.click("#undo")
    expect(player.page.locator("output")).to_have_text(["9", "1"])
    player.check_screen()


def test_a_720p_tv_shows_a_knockout_of_24_whole_and_large_enough(tables, new_player):
    made, *_ = tournament_of(tables.http, [f"Player {number}" for number in range(24)])
    tv = new_player(size=(1280, 720))
    tv.page.goto(f"{made['url']}?tv")
    tv.sees("Missing: Player 15, Player 16")
    texts = tv.page.locator(".tournament-state span, .tournament-side bdi")
    sizes = (
        "all => all.map(one => one.scrollWidth > one.clientWidth + 1 ? 0 : parseFloat(getComputedStyle(one).fontSize))"
    )
    fits = "document.documentElement.scrollHeight <= innerHeight"
    tv.until(lambda: min(texts.evaluate_all(sizes)) >= 14 and tv.page.evaluate(fits))


def test_a_720p_tv_shows_the_champion_and_a_small_bracket_whole_and_large(tables, new_player):
    made, path, key, _ = tournament_of(tables.http, ["Ana", "Bia", "Caio", "Duda"], cards="real")
    for round_, slot in ((0, 0), (0, 1), (1, 0)):
        result = {"round": round_, "slot": slot, "score": [12, 3]}
        tables.http.post(f"{path}/results", json=result, headers=key).raise_for_status()
    tv = new_player(size=(1280, 720))
    tv.page.goto(f"{made['url']}?tv")
    tv.sees("ChampionAna")
    assert tv.page.evaluate("document.documentElement.scrollHeight") == 720
    assert tv.page.evaluate("parseFloat(getComputedStyle(document.querySelector('.tournament-side')).fontSize)") >= 24


def test_the_last_round_of_a_swiss_offers_a_late_team_only_a_bye(tables, player):
    for teams, offers in ((["Ana", "Bia"], 0), (["Ana", "Bia", "Caio"], 1)):
        made, *_ = tournament_of(tables.http, teams, cards="real", format="swiss", rounds=1)
        player.page.goto(f"{made['url']}#organiser={made['organiser_token']}")
        player.sees("Pause")
        assert player.page.get_by_role("button", name="Add a late team").count() == offers
