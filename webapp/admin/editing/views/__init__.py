"""The pages for weapons, parts and scores."""
