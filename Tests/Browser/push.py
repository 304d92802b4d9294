"""Stands in for a browser's push service, which is not on loopback."""

import base64
import json

from cryptography.hazmat.primitives import serialization


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def subscribing_script(endpoint, key, secret):
    """A script that makes the browser subscribe at `endpoint`. It leaves the app's options in `window.given`."""
    point = key.public_key().public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    subscription = {"endpoint": endpoint, "keys": {"p256dh": encoded(point), "auth": encoded(secret)}}
    return f"""PushManager.prototype.subscribe = async given => {{
        window.given = given;
        return {{ toJSON: () => ({json.dumps(subscription)}) }};
    }}"""
