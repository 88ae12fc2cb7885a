"""The tournament desk, which runs the seating of a live poker tournament."""
