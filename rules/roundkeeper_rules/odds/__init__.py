"""The odds: by playing a fight many times, and exactly where that can be done."""
