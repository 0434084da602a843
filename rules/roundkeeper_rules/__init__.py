"""The games, as plain Python. Internal: no Python name here is a public interface."""
