"""The pure game: roster, scoring, dealing, rules and what a player may see."""
