"""Review, publishing and history."""
