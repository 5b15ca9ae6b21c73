"""Puts an image into the page itself."""

from base64 import b64encode


def data_url(image: bytes, kind: str = "png") -> str:
    return f"data:image/{kind};base64,{b64encode(image).decode()}"
