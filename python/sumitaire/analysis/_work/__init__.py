"""Handing out batches of deals, and collecting their rows."""
