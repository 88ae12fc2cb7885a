"""Rate limits by IP address, which all servers share."""
