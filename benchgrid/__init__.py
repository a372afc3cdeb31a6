"""The site: settings, routes, access and the server."""
