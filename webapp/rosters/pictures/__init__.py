"""The pictures on cards."""
