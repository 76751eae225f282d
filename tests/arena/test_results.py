"""Standings, the files made from them, and a league's journal."""

import csv
from html.parser import HTMLParser

from app.arena.plan import Dropped, Entrant, Plan, Result
from app.arena.results.files import as_csv, as_html
from app.arena.results.journal import Journal
from app.arena.results.standings import Scorebook, Standings

NAMES = ('=HYPERLINK("x"),1', "<script>João</script>", "-2+3", "@late")
PLAN = Plan(tuple(Entrant(name, "steady") for name in NAMES), matches=4)
# The later bot wins every match, and the first loses its last match of each duel by forfeit.
RESULTS = [Result(each, each.second, "why" if each[::2] == (0, 3) else None) for each in PLAN.fixtures()]


def standings_after(*events):
    book = Scorebook(PLAN)
    for event in events:
        book.add(event)
    return Standings(book)


def test_league_that_is_cut_short_counts_only_deals_that_every_duel_played():
    standings = standings_after(*RESULTS[:-1])
    assert [count.matches for count in standings.duels.values()] == [2] * 6
    assert [count.wins for count in standings.overall.values()] == [0, 2, 4, 6]
    assert standings.forfeits_of(0) == 0
    assert standings_after(*RESULTS).forfeits_of(0) == 3


def test_matches_against_a_dropped_bot_count_for_nobody():
    summary = standings_after(*RESULTS[:9], Dropped(3, "slow"), *RESULTS[12:16]).summary()
    assert [(row["bot"], row["matches"], row["wins"]) for row in summary["standings"]] == [
        (NAMES[2], 8, 8),
        (NAMES[1], 8, 4),
        (NAMES[0], 8, 0),
    ]
    assert summary["dropped"] == [{"bot": "@late", "why": "slow"}]


def test_names_stay_text_in_a_spreadsheet():
    data = as_csv(standings_after(*RESULTS, Dropped(3, "=1+1\nmore")))
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    assert [(row["place"], row["bot"], row["wins"], row["dropped"]) for row in rows] == [
        ("1", "'-2+3", "8", ""),
        ("2", f"'{NAMES[1]}", "4", ""),
        ("3", f"'{NAMES[0]}", "0", ""),
        ("", "'@late", "", "'=1+1 more"),
    ]


def test_page_has_the_grid_and_names_stay_text_in_it():
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(as_html(standings_after(*RESULTS, Dropped(3, "<img src=x>"))).decode())
    assert not {"script", "img", "link"} & {tag for tag, _ in tags}
    assert {*NAMES, "<img src=x>"} < set(texts)
    cells = [attributes["title"] for _, attributes in tags if "title" in attributes]
    assert len(cells) == 6
    assert cells[1].startswith(f"{NAMES[2]} against {NAMES[0]}: 4 wins")


def test_journal_goes_on_after_a_line_cut_short_and_not_past_records_that_are_gone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = tmp_path / "hands"

    def reopened(*results):
        journal = Journal(PLAN, records)
        found = [event.fixture for event in journal.read()]
        journal.open()
        for result in results:
            journal.write(result._replace(records=b"12345"))
        assert journal.close(finished=False)
        return journal.path, found

    records.write_text("12345" * 4)
    path, _ = reopened(*RESULTS[:3])
    path.write_bytes(path.read_bytes()[:-4])
    reopened(*RESULTS[2:4])
    assert reopened()[1] == [result.fixture for result in RESULTS[:4]]
    records.write_text("12345" * 2)
    assert len(reopened()[1]) == 2
    assert list(Journal(Plan(PLAN.bots, matches=4, seed=1), records).read()) == []
