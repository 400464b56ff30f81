"""Running both sides and reaching a verdict."""
