"""The server's side of a connection: timeouts, threads, compression and event streams."""
