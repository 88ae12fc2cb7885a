"""The admin pages for editing a roster's weapons, its parts, and the points that pairs score."""
