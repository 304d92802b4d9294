"""A stand-in for Amazon S3, with the refusals that SeaweedFS does not make."""

import re
import time
from urllib.parse import parse_qs, urlsplit

from stand_in import StandIn

ACTIONS = {"GET": "GetObject", "HEAD": "GetObject", "PUT": "PutObject", "DELETE": "DeleteObject"}


def refusal(status, code):
    return status, f"<Error><Code>{code}</Code></Error>".encode()


class S3Server(StandIn):
    """A bucket that takes only the session `token`, and answers SlowDown for `busy_seconds` from the next upload."""

    def __init__(self):
        super().__init__()
        self.storage = f"s3://photos?endpoint={self.url}"
        self.objects, self.allowed, self.token = {}, {"ListBucket", *ACTIONS.values()}, None
        self.busy_seconds, self.busy_until, self.slowed = 0, 0, 0

    def answer(self, request, body):
        url = urlsplit(request.path)
        key, method = re.sub("^/photos/?", "", url.path), request.command
        # Amazon S3 API Reference, "Error responses".
        if request.headers["x-amz-security-token"] != self.token:
            return refusal(400, "ExpiredToken")
        if method == "PUT" and self.busy_seconds:
            self.busy_seconds, self.busy_until = 0, time.monotonic() + self.busy_seconds
        if time.monotonic() < self.busy_until:
            self.slowed += 1
            return refusal(503, "SlowDown")
        if (ACTIONS[method] if key else "ListBucket") not in self.allowed:
            return refusal(403, "AccessDenied")
        if not key:
            prefix = parse_qs(url.query).get("prefix", [""])[0]
            names = "".join(f"<Key>{name}</Key>" for name in list(self.objects) if name.startswith(prefix))
            return 200, f"<ListBucketResult><Contents>{names}</Contents></ListBucketResult>".encode()
        if method == "PUT":
            self.objects[key] = body
        elif method == "DELETE":
            self.objects.pop(key, None)
        elif key in self.objects:
            return 200, self.objects[key]
        else:
            # Amazon S3 API Reference, "GetObject": only those who may list the bucket learn that a key is missing.
            return refusal(404, "NoSuchKey") if "ListBucket" in self.allowed else refusal(403, "AccessDenied")
        return 200, b""
