"""The admin's tools to preview and publish a draft, and to browse earlier revisions."""
