"""Paper: what each printout says, how it is set in pages, and the dialog that previews it."""
