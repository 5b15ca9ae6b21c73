"""Pictures for handouts."""

import io
import random
import tempfile
from pathlib import Path

from PIL import Image, ImageCms, PngImagePlugin


def as_file(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def plain(colour, size=(60, 40)):
    return as_file(Image.new("RGB", size, colour))


def with_secrets(secret, size=(60, 40)):
    """A red left half. The secret is in its metadata, and under its transparent right half."""
    noise = random.Random(secret).randbytes(size[0] * size[1] * 3)
    image = Image.frombytes("RGB", size, noise)
    image.putalpha(0)
    image.paste((200, 0, 0, 255), (0, 0, size[0] // 2, size[1]))
    text, exif = PngImagePlugin.PngInfo(), Image.Exif()
    text.add_text("Comment", secret)
    text.add_itxt("XML:com.adobe.xmp", secret)
    exif[0x010E] = secret
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes() + secret.encode()
    return as_file(image, pnginfo=text, exif=exif, icc_profile=profile)


def give_handout(game, subject, data, **options):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, f"{subject} unmasked.png")).write_bytes(data)
        return game.set_handout(subject, file, **options)
