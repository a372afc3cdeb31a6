"""A client of a real server's API."""

import json

import requests


class Api:
    """Each request has a connection of its own, so threads can share the client."""

    def __init__(self, url, headers):
        self.url, self.headers = url, headers

    def send(self, method, route, headers=None, **options):
        url, headers = f"{self.url}/api/v1/{route}", self.headers | (headers or {})
        return requests.request(method, url, headers=headers, timeout=120, **options)

    def get(self, route, **options):
        reply = self.send("GET", route, **options)
        assert reply.status_code == 200, reply.text
        return reply

    def upload(self, document):
        return self.send("POST", "catalog/", files={"file": ("test.json", json.dumps(document))})

    def healthy(self):
        return requests.get(f"{self.url}/healthz", timeout=120).status_code == 200
