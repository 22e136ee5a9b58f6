"""The table with a row a deal: its columns, its keys and its sums."""
