"""The Run: face-up boards that keep getting harder, with three lives."""
