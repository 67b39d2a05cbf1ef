"""The stand-in for mlx takes what the real wrapper takes, and refuses what it refuses."""

import ctypes
import struct
import zlib

import pytest

from analyzer.running.hook import clock, images, mlx
from analyzer.running.hook.canvas import Canvas, Image
from analyzer.running.hook.display import Display


@pytest.fixture
def library(monkeypatch):
    monkeypatch.setattr(Display, "draws", True)
    monkeypatch.setattr(mlx, "display", Display())
    monkeypatch.setattr(clock, "idle", lambda _: None)
    return mlx.Mlx()


def test_pixels_can_be_written_by_their_address(library):
    window, image = library.mlx_new_window(0, 2, 1, "maze"), library.mlx_new_image(0, 2, 1)
    pixels, bits, line, _ = library.mlx_get_data_addr(image)
    ctypes.memset(ctypes.addressof(pixels.obj), 255, len(pixels))
    pixels[0:1] = b"\1"
    library.mlx_put_image_to_window(0, ctypes.c_void_p(window), ctypes.c_void_p(image), 0, 0)
    assert (bits, line, mlx.display.windows[window].pixels()) == (32, 8, b"\1" + b"\xff" * 7)


def test_a_float_raises_the_error_of_ctypes(library):
    with pytest.raises(ctypes.ArgumentError, match="argument 3"):
        library.mlx_pixel_put(0, 0, 1.5, 0, 0)


def test_the_pointer_is_where_it_was_moved(library):
    library.mlx_mouse_move(0, 3, ctypes.c_int(4))
    assert library.mlx_mouse_get_pos(0) == (0, 3, 4)


def test_the_names_of_ctypes_can_be_imported_from_it():
    assert mlx.public_names()["c_void_p"] is ctypes.c_void_p


def test_it_paints_clips_and_keeps_what_is_transparent():
    canvas = Canvas(3, 1, True)
    canvas.put_pixel(0, 0, 0xFF010101)
    canvas.put_image(Image(3, 1, bytearray(b"AAA\xffBBB\0CCC\xff")), -1, 0)
    assert canvas.pixels() == b"\1\1\1\xffCCC\xff\0\0\0\0"
    canvas.put_image(Image(1, 1, bytearray(b"\xff\0\0\x33")), 2, 0)
    assert canvas.pixels()[8:] == b"\x33\0\0\xff"


def png_of(width, height, depth, kind, rows):
    chunks = ((b"IHDR", struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, 0)),
              (b"IDAT", zlib.compress(bytes(rows))))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I4s", len(body), name) + body + bytes(4) for name, body in chunks)


def test_white_is_white_in_a_png_with_one_bit_for_each_pixel():
    png = png_of(2, 1, depth=1, kind=0, rows=[0, 0b10000000])
    assert list(images.read_png(png, True).data) == [255, 255, 255, 255, 0, 0, 0, 255]


def test_it_reads_png_and_xpm():
    png = png_of(2, 2, depth=8, kind=2, rows=[1, 1, 2, 3, 1, 1, 1, 4, 1, 1, 1, 0, 0, 0])
    assert list(images.read_png(png, True).data) == [3, 2, 1, 255, *[4, 3, 2, 255] * 3]
    xpm = b'/* the "wall" */ "2 1 2 1", "/ c #FF0000", "* c None", "/*"'
    assert list(images.read_xpm(xpm, True).data) == [0, 0, 255, 255, 0, 0, 0, 0]
