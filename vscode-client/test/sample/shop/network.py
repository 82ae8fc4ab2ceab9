"""Talking to the payment provider."""

import time
import urllib.request


class Client:
    """A connection to the payment provider."""

    def __init__(self, base_url, token):
        self.base_url = base_url
        self.token = token

    def authorise(self, request):
        """Add the bearer token to a request."""
        request.add_header("Authorization", f"Bearer {self.token}")
        return request

    def send(self, path, body):
        """Send one request and return the response body."""
        request = urllib.request.Request(self.base_url + path, data=body)
        with urllib.request.urlopen(self.authorise(request)) as response:
            return response.read()


def with_backoff(call, attempts=5, delay=0.5):
    """Retry a failed request, doubling the delay each time."""
    for _ in range(attempts - 1):
        try:
            return call()
        except OSError:
            time.sleep(delay)
            delay *= 2
    return call()


def retry_after(headers):
    """Read from the headers how many seconds the server asks us to wait."""
    return int(headers.get("Retry-After", "0"))
