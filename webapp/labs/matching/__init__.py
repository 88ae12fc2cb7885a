"""The matching lab, which treats cards as a graph and their pairs as a matching."""
