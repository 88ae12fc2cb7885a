"""Many cards' pictures at once, matched by file name."""
