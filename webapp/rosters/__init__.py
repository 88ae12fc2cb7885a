"""Published rosters: revisions, seeding and pictures."""
