"""Services that all features share: devices, rate limits, jobs, live updates and backups."""
