"""Folders of results, which are Parquet data sets."""
