"""Statistics on the games played: by day, mode, roster, revision and level of the ladder."""
