"""The worlds lab: set-ups to start from, step-by-step frames, and the heavy work behind it."""
