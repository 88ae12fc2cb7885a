"""Low-level HTTP serving around the Flask app.

It covers connection timeouts, the threads that run requests, gzip compression of responses,
and server-sent events.
"""
