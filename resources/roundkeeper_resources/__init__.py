"""Tables, sample campaigns, icons and fonts. Internal: not a public interface."""

from pathlib import Path

ROOT = Path(__file__).parent
