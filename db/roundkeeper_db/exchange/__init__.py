"""Getting entries in and out: spreadsheets, our own JSON, stat blocks and other campaigns."""
