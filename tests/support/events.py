"""A client of a real server's event stream."""

import http.client
import json
from urllib.parse import urlsplit


class Stream:
    """`with Stream(url, visitor) as stream:` connects with that visitor's cookies."""

    def __init__(self, url, visitor=None, **headers):
        parts = urlsplit(url)
        if visitor:
            headers["Cookie"] = "; ".join(f"{each.name}={each.value}" for each in visitor.cookies)
        self.connection = http.client.HTTPConnection(parts.netloc, timeout=30)
        self.connection.request("GET", f"{parts.path}?{parts.query}", headers=headers)
        self.response = self.connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.response.close()
        self.connection.close()

    def next(self):
        """Wait for an event and return its data, or None once the stream has ended."""
        fields = {}
        while line := self.response.readline().decode():
            if line == "\n" and "data" in fields:
                data = json.loads(fields["data"])
                assert int(fields["id"]) == data["version"]
                return data
            name, _, value = line.partition(":")
            fields[name] = value
        return None
