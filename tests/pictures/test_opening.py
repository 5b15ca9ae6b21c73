import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from hexnb.errors import StorageError
from hexnb.pictures.opening import open_picture, page_count, read_picture

pytestmark = pytest.mark.filterwarnings("error")


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def noise(width=120, height=80):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8))


def claiming(width, height):
    """A PNG whose header gives this size."""
    data = saved(noise())
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("turn", range(1, 9))
def test_a_picture_is_stored_as_it_is_and_opens_upright(kind, turn):
    exif = Image.Exif()
    exif[0x0112] = turn
    data = saved(noise(), kind, exif=exif)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    assert read_picture(data) == (data, *upright.size)
    assert open_picture(data).tobytes() == upright.tobytes()
    assert open_picture(data, 30).size == (upright.width // 4, upright.height // 4)
    assert open_picture(data, 500).size == upright.size


@pytest.mark.parametrize(
    ("image", "kind", "options", "colour"),
    [
        (Image.new("I;16", (9, 9), 0x8040), "PNG", {}, (128, 128, 128)),
        (Image.new("I;16", (9, 9), 0x8040), "PNG", {"transparency": 0x8040}, (128, 128, 128, 0)),
        (Image.new("1", (9, 9), 1), "PNG", {}, (255, 255, 255)),
        (Image.new("LA", (9, 9), (7, 90)), "PNG", {}, (7, 7, 7, 90)),
        (Image.new("P", (9, 9), (1, 2, 3)), "PNG", {"transparency": 0}, (1, 2, 3, 0)),
        (Image.new("RGB", (9, 9), (1, 2, 3)), "PNG", {"transparency": (1, 2, 3)}, (1, 2, 3, 0)),
        (Image.new("RGBA", (9, 9), (1, 2, 3, 4)), "WEBP", {"lossless": True}, (1, 2, 3, 4)),
        (Image.new("CMYK", (9, 9), (255, 0, 0, 0)), "JPEG", {}, (0, 255, 255)),
        (Image.new("CMYK", (9, 9), (255, 0, 0, 0)), "JPEG", {"icc_profile": b"?"}, (0, 255, 255)),
    ],
)
def test_every_kind_of_pixel_becomes_rgb(image, kind, options, colour):
    assert open_picture(saved(image, kind, **options)).getpixel((4, 4)) == colour


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "PDF"])
def test_a_file_cut_short_is_refused(kind):
    data = saved(noise(), kind)
    with pytest.raises(StorageError, match=r"map\.x is damaged or cut short"):
        read_picture(data[: len(data) * 2 // 3], "map.x")


@pytest.mark.parametrize("data", [b"", b"hex,terrain\n", saved(noise(), "GIF")])
def test_another_kind_of_file_is_refused(data):
    with pytest.raises(StorageError, match="not a PNG, JPEG, WebP or PDF"):
        read_picture(data)


@pytest.mark.parametrize("size", [(10_001, 10_000), (60_000, 60_000), (40_000, 10)])
def test_a_picture_that_is_too_big_is_refused_by_its_header(size):
    with pytest.raises(StorageError, match="too big"):
        read_picture(claiming(*size))


def test_the_biggest_picture_is_read_with_no_warning():
    assert read_picture(saved(Image.new("L", (10_000, 10_000)), "JPEG"))[1:] == (10_000, 10_000)


def test_a_page_of_a_pdf_is_drawn():
    red, blue = (Image.new("RGB", (200, 100), colour) for colour in ("red", "blue"))
    data = saved(red, "PDF", save_all=True, append_images=[blue])
    stored = read_picture(data, page=2)
    assert (page_count(data), page_count(stored.data)) == (2, 1)
    assert stored[1:] == (2000, 1000)
    assert open_picture(stored.data).getpixel((50, 50)) == pytest.approx((0, 0, 255), abs=3)
    with pytest.raises(StorageError, match="has 2 pages, so there is no page 3"):
        read_picture(data, page=3)


def test_a_fine_scan_in_a_pdf_keeps_its_pixels():
    assert read_picture(saved(Image.new("L", (2400, 600)), "PDF", resolution=600))[1:] == (
        2400,
        600,
    )


def test_a_transparent_picture_is_reduced_as_a_whole_one_would_be():
    ramp = Image.linear_gradient("L").resize((701, 1003))
    image = Image.merge("RGBA", (ramp, ramp.rotate(180), ramp, Image.new("L", ramp.size, 200)))
    small = open_picture(saved(image), 300)
    assert np.abs(np.asarray(small, int) - np.asarray(image.resize(small.size))).max() <= 3
