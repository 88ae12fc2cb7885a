"""Limits on input size, output size and work, for the code that counts and samples worlds.

That code calculates how big a task will be, and checks the limit before it starts.
"""

LINES = 500  # hands, and ranks
CELLS = 10_000  # hands times ranks
CARDS = 999_999_999  # numpy's hypergeometric sampler goes no further
STEPPED_CARDS = 100_000  # for tables and for dealing, whose work grows with the cards
OUTPUT_CELLS = 200_000_000  # worlds times cells in one answer
DEALT_CARDS = 1_000_000_000  # worlds times cards, when dealing card by card
TABLE_ENTRIES = 30_000_000  # states times splits; an entry takes at most 12 bytes
TABLE_VISITS = 600_000_000  # entries times the passes that a count or exact chances need
SPLIT_CELLS = 4_000_000  # all ranks' splits times hands, for rejection
REJECTION_DRAWS = 1_000_000_000  # splits or cells that rejection expects to draw in one call
SLOTS = 2_000  # cards, when a deal is drawn as a matching
NAMED_CARDS = 50_000_000  # deals times cards in one answer of `deal_hands`
FAILED_DEALS = 200_000  # in a row, before `deal_hands` gives its test up
LISTED_WORLDS = 100_000
