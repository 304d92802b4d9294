"""Stands in for a browser's push service, which is not on loopback."""

import base64
import json

from cryptography.hazmat.primitives import serialization


def subscription(endpoint, key, secret):
    point = key.public_key().public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    p256dh, auth = (base64.urlsafe_b64encode(data).decode().rstrip("=") for data in (point, secret))
    return {"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}}


def subscribing_script(endpoint, key, secret):
    """A script that makes the browser subscribe at `endpoint`. It leaves the app's options in `window.given`."""
    return f"""PushManager.prototype.subscribe = async given => {{
        window.given = given;
        return {{ toJSON: () => ({json.dumps(subscription(endpoint, key, secret))}) }};
    }}"""
