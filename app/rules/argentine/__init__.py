"""The games of the Spanish deck: the shared rounds and calls, with envido and flor beside them."""
