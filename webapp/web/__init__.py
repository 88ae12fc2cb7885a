"""Web code that all features share: forms, sessions, security, translation and drawing."""
