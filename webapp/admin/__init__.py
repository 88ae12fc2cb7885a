"""The admin pages, on which the people who run a site edit and publish its rosters."""
