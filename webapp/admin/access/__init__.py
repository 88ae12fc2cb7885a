"""Controls access to the admin pages: setting the admin password, and signing in with it."""
