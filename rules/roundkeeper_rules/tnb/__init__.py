"""Tankards & Broadswords."""
