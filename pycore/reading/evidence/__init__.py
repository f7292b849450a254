"""The terms of the score. Each is a log-likelihood ratio against columns that are unrelated."""
