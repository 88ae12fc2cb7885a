"""The colours, icons and short names by which players tell weapons' parts apart on cards."""
