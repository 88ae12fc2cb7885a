"""Rate limits for each IP address. All of the site's servers share the same counters."""
