"""The dialogs that get material in and out."""
