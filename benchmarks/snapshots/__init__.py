"""Catalogs of other times and places, and what differs between their matrices."""
