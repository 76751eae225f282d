import unicodedata
from contextlib import suppress
from random import Random

import pytest

from app.protocol.errors import Refusal
from app.tournaments.state import Entrant, Team
from app.tournaments.team_list import LONGEST_LINE, check_clear, read_list

NAMED = [("Os Patos", ["João", "Bia"]), ("Zap", ["Caio Luz", "Davi"])]
UNNAMED = [("João / Bia", ["João", "Bia"]), ("Caio Luz / Davi", ["Caio Luz", "Davi"])]


def read(text, size=2):
    teams, skipped = read_list(text, size)
    check_clear(skipped)
    return [(team.name, [player.name for player in team.players]) for team in teams]


@pytest.mark.parametrize(
    "text",
    [
        "Os Patos: João, Bia\nZap: Caio Luz, Davi",
        "\ufeffOs Patos:João e Bia\r\n\r\n  Zap : Caio\xa0Luz & Davi  \r\n",
        "1. Os Patos - Joa\u0303o y Bia\n2) Zap – Caio Luz / Davi",
        "• Os Patos (João, Bia)\r- Zap (Caio Luz and Davi)",
        "Time\tJogador 1\tJogador 2\nOs Patos\tJoão\tBia\t\t\nZap\tCaio Luz\tDavi\n\t\t",
        "Nº;Nombre del equipo;Jugadores\n1;Os Patos;João, Bia\n2;Zap;Caio Luz y Davi\n;;",
        "Team,Player 1,Player 2\nOs Patos,João,Bia\nZap,Caio Luz,Davi",
        '"Os Patos","João","Bia"\n"Zap","Caio Luz, Davi",',
        "Duplas:\nOs Patos: João + Bia\nZap: Caio Luz, Davi",
        "*Truco de sexta:*\n1-Os Patos: João, Bia\n2\ufe0f\u20e3 Zap: Caio Luz, Davi\n3.\n4 -",
        "\u200e1.\u2060 \u2060*Os Patos*: João e Bia\n•\u2060  \u2060*Zap:* Caio Luz e Davi\n3.\u2060 \u2060",
        "* Os Patos: João e Bia\n* *Zap* - Caio Luz e Davi",
        "[12/30, 9:03\u202fPM] Bia: Os Patos: João and Bia\n[12/30, 9:04\u202fPM] Davi: Zap: Caio Luz, Davi",
        "Nome\tJogadores\nOs Patos\tJoão e Bia\nZap\tCaio Luz, Davi",
        "Os Patos: João; Bia\nZap: Caio Luz, Davi,",
        "Team, Player 1, Player 2\nOs Patos , João, Bia\nZap, Caio Luz, Davi",
        "Friday cup,,\n\nPlayer 1,Player 2,Team\nJoão,Bia,Os Patos\nCaio Luz,Davi,Zap",
        "Carimbo de data/hora\tNome da dupla\tJogador 1\tTelefone do jogador 1\tJogador 2\n"
        "25/12/2026 19:00\tOs Patos\tJoão\t5550100\tBia\n25/12/2026 19:05\tZap\tCaio Luz\t\tDavi",
        "Equipo;Participante 1;Participante 2\nOs Patos;João;Bia\nZap;Caio Luz;Davi",
        "Equipe,Nome completo do jogador 1,Nome completo do jogador 2\nOs Patos,João,Bia\nZap,Caio Luz,Davi",
        "Equipe;Jogador\nOs Patos;João\nOs Patos;Bia\nZap;Caio Luz\n;Davi",
        "Equipe;Nome;Sobrenome;E-mail\nOs Patos;João;;\nZap;Caio;Luz;c@example.org\nOs Patos;Bia;;\nZap;Davi;;",
        "Os Patos\tJoão\nOs Patos\tBia\nZap\tCaio Luz\nZap\tDavi",
        'Team,Players\nOs Patos,"João\nBia"\nZap,"Caio Luz\r\nDavi"',
        "1 Os Patos: João e Bia ✅\n2 Zap: Caio Luz e Davi - Lagoa",
        "Os Patos\tJoão\t(11) 98765-4321\tBia\nZap\tCaio Luz\t+54 9 11 2345-6789\tDavi",
    ],
)
def test_a_list_with_team_names_reads_the_same_however_it_is_written(text):
    assert read(text) == NAMED


@pytest.mark.parametrize(
    "text",
    [
        "João e Bia\nCaio Luz y Davi",
        "1 - João - Bia\n2.Caio Luz/Davi",
        "João\tBia\nCaio Luz\tDavi",
        "1,João,Bia\n2,Caio Luz,Davi",
        "João c/ Bia\nCaio Luz c/ Davi",
        "[30/12/26, 21:03:11] João: João e Bia\n[30/12/26, 21:04:11] Caio Luz: Caio Luz e Davi",
        "[21:03, 30/12/2026] Bia: João y Bia\n[21:04, 30/12/2026] +54 9 11 5555-1234: Caio Luz con Davi",
        "30/12/2026 21:05 - Zé: Duplas:\n1. João e Bia\n12/30/26, 9:06 p. m. - Davi: 2. Caio Luz e Davi",
        "Teléfono\tJugador 1\tJugador 2\n5550100\tJoão\tBia\n5550101\tCaio Luz\tDavi",
        *(
            f"{above}\nJoão e Bia\nCaio Luz e Davi"
            for above in (
                *("DATA: 17/01", "Truco sábado 10/03", "*Truco e churrasco*", "Torneio de Natal", "3", "Suplentes"),
                *("Lugar: Club Sol y Luna", "Friday 8:30", "🏆 TRUCO E CERVEJA 🏆", "Pix: 11987654321", "Duplas"),
            )
        ),
        *(
            f"{first}\nCaio Luz e Davi"
            for first in (
                *(
                    "1 João e Bia",
                    "*João e Bia*",
                    "25/12/2026 19:00\tJoão\tBia",
                    "João-Bia",
                    "João e Bia (Lagoa/SP)",
                    "João e Bia - Lagoa",
                    "João e Bia (Lagoa)",
                ),
                *("João e Bia - Lagoa/SP", "João, Bia - pago", "João e Bia 11 98765-4321", "João y Bia (pagó)"),
            )
        ),
        "Atleta 1\tAtleta 2\tTelefone\nJoão\tBia\t5550100\nCaio Luz\tDavi\t5550101",
        "Dupla\tCidade\nJoão e Bia\tLagoa\nCaio Luz / Davi\tSalto",
        "João e Bia\tLagoa\nCaio Luz / Davi\tSalto",
        "João\tBia\t11987654321\nCaio Luz\tDavi\t11987654322",
        "Bar do Zé\n1. João e Bia\n2. Caio Luz e Davi\n3.\nReservas:",
    ],
)
def test_a_pair_with_no_name_is_called_by_its_players(text):
    assert read(text) == UNNAMED


def test_other_lists():
    for text in ("Ana-Rita\tJean-Luc", "Ana-Rita e Jean-Luc"):
        assert read(text) == [("Ana-Rita / Jean-Luc", ["Ana-Rita", "Jean-Luc"])]
    assert read("Zap\tSouza e Silva\tBia") == [("Zap", ["Souza e Silva", "Bia"])]
    assert read("Domingo Pérez\nAna-Rita", 1) == [(name, [name]) for name in ("Domingo Pérez", "Ana-Rita")]
    assert read("Team 1\nTeam 2") == [(f"Team {n}", [f"Team {n} 1", f"Team {n} 2"]) for n in (1, 2)]
    assert read("Name\n1. Ana\n2. Bia e Silva", 1) == [("Ana", ["Ana"]), ("Bia e Silva", ["Bia e Silva"])]
    assert read("Zap\tCaio Luz\tDavi\n\tJoão\tBia") == [NAMED[1], UNNAMED[0]]
    assert [name for name, _ in read("Player 1, Player 2\nPlayer 3, Player 4")] == [
        "Player 1 / Player 2",
        "Player 3 / Player 4",
    ]
    assert read("Sexta-feira 13: Ana, Bia") == [("Sexta-feira 13", ["Ana", "Bia"])]
    for text in ("Os 2 Patos", "Torneio de Natal\n1. Os 2 Patos", "Truco 17/01\nOs 2 Patos"):
        assert read(text) == [("Os 2 Patos", ["Os 2 Patos 1", "Os 2 Patos 2"])]
    assert read("The Ducks: Ana, Bia\nCaio, Duda") == [("The Ducks", ["Ana", "Bia"]), ("Caio / Duda", ["Caio", "Duda"])]
    assert read("Trio: Ana, Bia e Caio", 3) == [("Trio", ["Ana", "Bia", "Caio"])]
    assert [player.bot for player in read_list("Ana & @Duck", 2)[0][0].players] == [None, "duck"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana e Bia\n\nCaio Davi", r"line 3 \('Caio Davi'\): expected 2 players"),
        ("Ana y Bia, Rosario", "line 1 .*expected 2"),
        ("Ana e Bia - 17/01", "line 1 .*more than one way"),
        ("Equipe;Craque 1;Craque 2\nZap;Ana;Bia", "line 1 .*more than one way"),
        ("Ana - Bia - Lagoa", "line 1 .*more than one way"),
        ("Team;Player 1;Player 2\n;;;Ana e Bia", "line 2 .*expected 2"),
        *((line, "not a name") for line in ("~Ana e Bia~", "Ana e parceiro", "Ana e Bia R$ 20", "Pareja 1 Ana y Bia")),
        ("Ana, Bia e Caio", "line 1 .*expected 2"),
        ("Ana,Lima,ana@example.org", "line 1 .*more than one way"),
        ("Sal e Pimenta (Ana e Bia)", "line 1 .*more than one way"),
        ("1. Ana e Bia\n2. Caio e Duda\nCheguem cedo e tragam troco", "line 3 .*more than one way"),
        ("Ana e Bia\nAna\t11987654321", "line 2 .*expected 2"),
        ("Player 1;Player 2\nAna;ana@example.org", "line 2 .*not a name"),
        ("Ana e @5511987654321", "line 1 .*not a name"),
        *(
            (f"{line}\nCaio, Duda", "line 1 .*more than one way")
            for line in ("Truco Kings - Ana, Bia", "Ana Copa, Bia")
        ),
        ("Truco Kings\nDucks", "line 1 .*more than one way"),
        ("Ana e 42", "line 1 .*not a name"),
        ("Ana e ???", "line 1 .*not a name"),
        ("Ana e Bia\nSuplentes\nCaio e Duda", "line 3 .*reserves"),
        ("Jogador\tTelefone\nAna\t5550100\nBia\t5550101", "line 2 .*expected 2"),
        ("Caio e Duda\nDuda e Caio", "line 2 .*the same players"),
        ("Ana, Bia, Caio", "line 1 .*expected 2"),
        ("Zap\tCaio\tDavi\nOs Patos\tAna\t", "line 2 .*expected 2"),
        ("Team;Player 1;Player 2\nOs Patos;;Ana", "line 2 .*expected 2"),
        ("Zap: Ana", "line 1 .*expected 2"),
        ("Zap: Ana, Bia\nZAP: Caio, Davi", "line 2 .*already in"),
        ("Ana, B\x1b[31m", "control character"),
        ("Ana, " + "b" * 41, "at most 40"),
        ("Ana, Bia" + " " * 500 + "x", "too long"),
        ("a, b" + "\n," * 1100, "at most 1100 lines"),
    ],
)
def test_an_unclear_line_is_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    "line, name, players",
    [
        ("Zap (B): Ana, Bia", "Zap (B)", ["Ana", "Bia"]),
        ("Zap: Ana, Bia (Bi)", "Zap", ["Ana", "Bia (Bi)"]),
        ("Ana (Nina) e Bia (Bibi)", "Ana (Nina) / Bia (Bibi)", ["Ana (Nina)", "Bia (Bibi)"]),
        ("Zap (Ana (Aninha), Bia)", "Zap", ["Ana (Aninha)", "Bia"]),
    ],
)
def test_a_name_may_hold_brackets(line, name, players):
    assert read(line) == [(name, players)]


def test_what_was_left_out_or_may_be_a_repeat_is_said():
    zap = Team("t1", "Zap", (Entrant("Caio"), Entrant("Duda")))
    [first, second], skipped = read_list("Copa\nAna e Bia - Lagoa\nDuda e Caio\nEdu e caio", 2, [zap])
    assert (first.number, first.left_out, first.namesakes, second.namesakes) == (2, ["Lagoa"], [], ["caio"])
    assert [(line["line"], line["reason"]) for line in skipped] == [(1, "title"), (3, "repeated")]
    assert [team.numbered for team in read_list("Patos\nZap", 2)[0]] == [True, True]


def test_runs_of_spaces_and_a_spreadsheets_empty_rows_change_nothing():
    clean = read("Os Patos: Ana Maria, Bia")
    assert read("Os   Patos:" + " " * 300 + "Ana \u2003 Maria, Bia") == clean
    assert read("Os Patos: Ana Maria, Bia\n" + "," * 500 + "\n,," * 998 + "\n" * 2000) == clean


def test_a_long_line_is_refused_without_being_normalised(monkeypatch):
    """Normalising sorts its combining accents, which would hold the server for seconds."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    with pytest.raises(Refusal, match=r"line 2 .*too long"):
        read("Ana, Bia\na" + "\u0301" * 16_000 + "\u0316" * 16_000)
    assert max(lengths) <= LONGEST_LINE


def test_any_text_is_read_or_refused():
    pieces = [*'\t;|,"\n:-/( )1.\0', "Ana", "Team", "Player", "@duck", " e "]
    rng = Random(1)
    for _ in range(3000):
        size = rng.randint(1, 3)
        with suppress(Refusal):
            teams = read("".join(rng.choices(pieces, k=rng.randint(1, 9))), size)
            assert all(name.strip() and len(players) == size and all(players) for name, players in teams)
