"""Bounded heavy work, off the request threads. This file stays empty: the worker imports it."""
