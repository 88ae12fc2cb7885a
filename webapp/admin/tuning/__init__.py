"""Admin tools for adjusting how many points a roster's pairs score.

They simulate games, warn of flaws in the points, suggest bonus points for rare parts, and let an
admin play a draft before publishing it.
"""
