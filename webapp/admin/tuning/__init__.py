"""Tools for tuning a roster's points: simulations, warnings, suggested bonuses, trial games."""
