"""Inkmatch, a web game like Concentration, in which players flip cards to find pairs.

Each card shows a weapon. Two cards pair if their weapons share a part, and pairs score
different points. The cards therefore form a weighted graph.
"""
