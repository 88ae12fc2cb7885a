"""Lets an admin upload many card pictures at once.

Each picture's file name says which card it is for.
"""
