"""The encounter window, where a fight is played."""
