"""The site: settings, routes, access and the server."""

__version__ = "0.1.0"
