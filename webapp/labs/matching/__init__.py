"""What the matching lab works out. Pure, and built on the same core that deals the cards."""
