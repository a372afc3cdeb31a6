"""The whole database as one file, which either kind of database and any later version can read."""
