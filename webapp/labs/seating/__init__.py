"""The seating lab, which rebalances poker tables and steps through the Hungarian method."""
