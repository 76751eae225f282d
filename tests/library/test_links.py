import pytest

import pato


@pytest.mark.parametrize(
    ("link", "server"),
    [
        ("https://truco.example/t/K7QM2XWD", "https://truco.example"),
        ("  https://truco.example/t/k7qm2xwd/ \n", "https://truco.example"),
        ("HTTPS://TRUCO.EXAMPLE/T/K7QM2XWD", "https://truco.example"),
        ("https://truco.example/t/K7QM2XWD/?utm_source=chat&next=/t/AAAAAAAA#top", "https://truco.example"),
        ("<https://truco.example/t/K7QM2XWD>.", "https://truco.example"),
        ("\u200ehttps://truco.example/t/K7QM2XWD%20\u00a0", "https://truco.example"),
        ("Bora jogar truco! https://truco.example/t/K7QM2XWD", "https://truco.example"),
        ("¿Sale? https://rules.example\nhttps://truco.example/t/K7QM2XWD, dale", "https://truco.example"),
        ("https://truco.example/t/K7QM 2XWD?from=https://other.example/t/AAAAAAAA", "https://truco.example"),
        ("truco.example/t/K7QM2XWD", "https://truco.example"),
        ("localhost:9000/t/K7QM2XWD", "http://localhost:9000"),
        ("http://[::1]:9000/t/K7QM2XWD", "http://[::1]:9000"),
        ("[::1]:9000/t/K7QM2XWD", "http://[::1]:9000"),
        ("https://truco.example/Games/t/K7QM2XWD", "https://truco.example/Games"),
        ("wss://truco.example/v1/rooms/K7QM2XWD/ws", "https://truco.example"),
        ("http://truco.example/v1/rooms/K7QM2XWD", "http://truco.example"),
        (" k7qm2xwd ", "http://given.example"),
        ("K7QM-2XWD/?utm=1", "http://given.example"),
        ("K7QM 2XWD", "http://given.example"),
    ],
)
def test_link_or_code_works_as_it_was_pasted(link, server):
    table = pato.Table(link, server="http://given.example/")
    assert (table.server, table.id) == (server, "K7QM2XWD")
    assert table.ws_url == f"ws{server[4:]}/v1/rooms/K7QM2XWD/ws"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("", "neither a table's link"),
        ("https://truco.example", "neither a table's link"),
        ("https://truco.example/t/K7QM2XW", "8 letters and digits"),
        ("K7QM2XWD", "does not say which server"),
        ("ftp://truco.example/t/K7QM2XWD", "not a server's address"),
        ("http://truco.example:port/t/K7QM2XWD", "not a server's address"),
        ("/t/K7QM2XWD", "not a server's address"),
    ],
)
def test_text_that_names_no_table_is_refused_with_the_cause(link, cause):
    with pytest.raises(ValueError, match=cause):
        pato.Table(link)
