"""Tunnels & Trolls."""
