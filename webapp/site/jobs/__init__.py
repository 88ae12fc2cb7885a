"""Jobs: long calculations that run in worker processes, with a queue and a time limit.

This file imports nothing, so that a worker starts quickly.
"""
