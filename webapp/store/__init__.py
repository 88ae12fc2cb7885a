"""Tables, queries, migrations and seeding."""
