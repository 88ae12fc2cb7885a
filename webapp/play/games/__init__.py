"""The code that all games share: storing and loading them, and what each visitor sees of one."""
