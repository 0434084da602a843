"""The tables of gear."""
