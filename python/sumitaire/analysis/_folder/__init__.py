"""Folders of results, which are Parquet data sets. Pickled reports name ``Folder`` here."""

from sumitaire.analysis._folder.reader import Folder

__all__ = ["Folder"]
