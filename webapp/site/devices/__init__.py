"""Which player each browser is, and the codes that make two browsers one player."""
