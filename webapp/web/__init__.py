"""One blueprint per feature: parse a request, call a service, render."""
