"""Result records, rendered for people and for programs."""
