"""Shows a run: its progress, its report in the terminal or as a web page, and its export."""
