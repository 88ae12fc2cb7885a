"""The running site: its visitors, limits, jobs and backups."""
