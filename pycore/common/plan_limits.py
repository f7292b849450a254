"""What a study can be planned for."""

FEWEST_SUBJECTS, MOST_SUBJECTS = 5, 1_000_000
MOST_RATERS, MOST_CATEGORIES = 100, 30
RAREST_SHARE = 0.0001
HIGHEST_KAPPA = 0.99
#: Beyond this the simulated intervals would need too many draws.
HIGHEST_CONFIDENCE = 0.99
