"""The pages that link a player's devices, and the privacy page."""
