"""The campaign file. Internal: no Python name here is a public interface."""
