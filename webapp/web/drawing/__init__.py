"""Layout and formatting helpers for templates that draw cards, charts and graphs."""
