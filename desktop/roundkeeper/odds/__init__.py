"""The odds: worker processes, the command, and the panels. The first two need no Qt."""
