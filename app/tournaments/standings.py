"""Ranks the teams."""

from collections import Counter, defaultdict

from ..protocol.tournament_views import Format, Standing, TieBreak
from .state import Tournament

TIE_BREAKS: dict[Format, list[TieBreak]] = {
    "knockout": ["round_reached", "difference", "seed"],
    "round_robin": ["wins", "head_to_head", "difference", "seed"],
    "swiss": ["wins", "opponents_wins", "difference", "seed"],
}


def standings(tournament: Tournament) -> list[Standing]:
    """Best first, by `TIE_BREAKS`, with withdrawn teams last. A bye counts as a win only in a Swiss system."""
    wins: Counter[str] = Counter()
    difference: Counter[str] = Counter()
    beaten: defaultdict[str, list[str]] = defaultdict(list)
    opponents: defaultdict[str, list[str]] = defaultdict(list)
    for pairing in tournament.pairings():
        (a, b), winner = pairing.teams, pairing.winner
        if a and not b and winner and tournament.format == "swiss":
            wins[a] += 1
        elif a and b and pairing.ending:
            lead = pairing.score[0] - pairing.score[1] if pairing.score else 0
            for team, other, sign in ((a, b, 1), (b, a, -1)):
                opponents[team].append(other)
                difference[team] += sign * lead
                if team == winner:
                    wins[team] += 1
                    beaten[team].append(other)
    ids = [team.id for team in tournament.teams]
    measures: dict[TieBreak, Counter[str]] = {
        "wins": wins,
        "difference": difference,
        "seed": Counter({team: -seed for seed, team in enumerate(ids)}),
        "head_to_head": Counter({team: sum(wins[other] == wins[team] for other in beaten[team]) for team in ids}),
        "opponents_wins": Counter({team: sum(wins[other] for other in opponents[team]) for team in ids}),
        "round_reached": _rounds_reached(tournament) if tournament.format == "knockout" else Counter(),
    }
    order, teams = TIE_BREAKS[tournament.format], tournament.team_by_id
    ids.sort(key=lambda team: (teams[team].withdrawn, *(-measures[measure][team] for measure in order)))
    return [
        {
            "team": team,
            "place": place,
            "played": len(opponents[team]),
            "wins": wins[team],
            "losses": len(opponents[team]) - len(beaten[team]),
            "difference": difference[team],
            "opponents_wins": measures["opponents_wins"][team],
            "withdrawn": teams[team].withdrawn,
        }
        for place, team in enumerate(ids, 1)
    ]


def champion(tournament: Tournament, table: list[Standing]) -> str | None:
    """`None` until the end, and after it only if nobody came to the final or won anything."""
    if tournament.status != "finished":
        return None
    if tournament.format == "knockout":
        return tournament.rounds[-1][0].winner
    return table[0]["team"] if table[0]["wins"] and not table[0]["withdrawn"] else None


def _rounds_reached(tournament: Tournament) -> Counter[str]:
    """In halves, so that third place comes between the final and the round before it."""
    reached: Counter[str] = Counter()
    for pairing in tournament.pairings():
        if pairing.winner:
            reached[pairing.winner] += 1 if pairing.third_place else 2
    return reached
