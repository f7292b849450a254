"""What every stage shares: ratings, messages, errors and the way to declare a setting."""
