"""The Party: a room of friends who play the same boards at once, each on their own phone."""
