"""Versus: games for two, against the computer, on one device, or with a friend by link."""
