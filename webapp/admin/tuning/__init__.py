"""Evidence for a change of points: simulated play, warnings, suggested bonuses, a real board."""
