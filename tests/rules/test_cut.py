"""The cut's arithmetic, on the worked example of its page. Archived proofs depend on every one of these values."""

from app.rules import cut

DECK = ["4c", "7h", "As", "7d", "3c", "2h", "Kd", "Qs"]
SEAL = "825570a6a0c302de02b20fab946709d2c938c0cbc91521a182eac37841e5fc5f"
NUMBER = 0xB444C3D50E6DC542E11577C1501B536EA8B04DF12A50287268F0483B107BE7B4


def test_a_secret_gives_each_card_its_salt_and_the_salts_give_the_order():
    assert cut.shuffled(DECK[:3], "secret") == [
        ("3b88b36e6e400776b64a4adad0eed7b9", "As"),
        ("4f3a646e26b2693ef34bf458fa97d2c7", "4c"),
        ("ba558af711a2f625e21e2ee57b47d1a2", "7h"),
    ]


def test_the_seal_covers_every_salt_and_card_in_order():
    assert cut.seal_of(cut.hashes_of([(str(place) * 32, card) for place, card in enumerate(DECK, 1)])) == SEAL


def test_the_seal_and_the_nonces_pick_the_cards():
    assert cut.cut_number(SEAL, ["5be0", None]) == NUMBER
    assert cut.drawn(DECK, 7, NUMBER) == ["3c", "4c", "7d", "2h", "Kd", "7h", "As"]
