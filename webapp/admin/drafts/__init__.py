"""A roster's unpublished draft, which all admins share, and how it differs from what is live."""
