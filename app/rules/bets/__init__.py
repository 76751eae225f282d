"""The bets, one to a file. Each is a `Bet`, which an engine lists among its questions."""
