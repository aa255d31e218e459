import io
import random
import zlib

import pytest
import pyvips
from PIL import ExifTags, Image, ImageColor

from bot.pictures.reducing import LONGEST_SIDE, Fault, Unusable, Use, reduced
from bot.ui import png
from tests.benchmarks.costly_pictures import black_png, compressed_text, png_chunk
from tests.bot.pictures import TEAL, file_of, is_close, plain

RED, PAPER = (255, 0, 0), ImageColor.getrgb(png.PAPER)
BOMB = zlib.compress(bytes(40 << 20))
PRINTED_RED = (237, 28, 36)


def copy_of(data, use=Use.MAP):
    return Image.open(io.BytesIO(reduced(data, use).data))


@pytest.mark.parametrize("use", Use)
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind, use):
    photo, exif = Image.new("RGB", (80, 40), TEAL), Image.Exif()
    photo.paste(RED, (0, 0, 40, 40))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Fulana"

    data, *upright = reduced(file_of(photo, kind, exif=exif, comment="Fulana"), use)

    copy = Image.open(io.BytesIO(data))
    assert copy.size == tuple(upright) == (40, 80) and is_close(copy.getpixel((20, 10)), RED)
    assert b"Fulana" not in data and not copy.getexif()


def test_malformed_exif_data_is_ignored():
    assert copy_of(file_of(Image.new("RGB", (8, 4)), "PNG", exif=b"Exif\0\0nonsense")).size == (8, 4)


@pytest.mark.parametrize(
    ("mode", "options"),
    [("RGBA", {}), ("LA", {}), ("P", {"transparency": 0}), ("RGB", {"transparency": (0, 0, 0)})],
)
def test_transparency_shows_paper_on_a_map_and_stays_in_a_portrait(mode, options):
    clear = file_of(Image.new(mode, (20, 20)), "PNG", **options)

    assert is_close(copy_of(clear).getpixel((5, 5)), PAPER)
    assert copy_of(clear, Use.PORTRAIT).getpixel((5, 5))[3] == 0


@pytest.mark.parametrize(
    ("mode", "value", "kind", "seen"),
    [
        ("I;16", 0x8000, "PNG", (128,) * 3),
        ("CMYK", (0, 255, 255, 0), "JPEG", PRINTED_RED),
        ("1", 1, "PNG", (255,) * 3),
    ],
)
def test_other_colour_modes_keep_their_colour(mode, value, kind, seen):
    assert is_close(copy_of(file_of(Image.new(mode, (20, 20), value), kind)).getpixel((5, 5)), seen)


def test_a_copy_is_small():
    large = plain((4000, 1000), kind="JPEG")

    assert (copy_of(large).size, copy_of(large, Use.PORTRAIT).size) == ((1800, 450), (320, 80))


@pytest.mark.parametrize("use", Use)
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("size", [(1, 1), (16383, 1), (1, 16383), (16383, 7), (3, 5000)])
def test_any_proportions_keep_their_colour_and_fit_the_copy(size, kind, use):
    copy = copy_of(plain(size, kind=kind), use)

    assert max(copy.size) <= LONGEST_SIDE[use] and is_close(copy.getpixel((0, 0)), TEAL)


@pytest.mark.parametrize("use", Use)
@pytest.mark.parametrize("suffix", [".jpg", ".jpg[interlace]", ".png", ".png[interlace]", ".webp[lossless]"])
def test_a_colour_profile_is_applied_and_removed(suffix, use):
    green = pyvips.Image.black(20, 20).new_from_image([20, 200, 20]).copy(interpretation="srgb")
    upload = green.icc_transform("p3", input_profile="srgb").write_to_buffer(suffix)
    assert not is_close(Image.open(io.BytesIO(upload)).getpixel((5, 5)), (20, 200, 20))

    copy = copy_of(upload, use)

    assert is_close(copy.getpixel((5, 5)), (20, 200, 20)) and "icc_profile" not in copy.info


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_malformed_colour_profile_is_ignored(kind):
    upload = file_of(Image.new("RGB", (20, 20), TEAL), kind, icc_profile=b"nonsense" * 40)

    assert is_close(copy_of(upload).getpixel((5, 5)), TEAL)


@pytest.mark.parametrize(
    "options",
    [
        {"bits": 16},
        {"is_interlaced": True},
        {"extra": compressed_text(3)},
        {"extra": b"".join(png_chunk(b"tEXt", b"exif:%d\0text" % n) for n in range(80))},
    ],
    ids=["16-bit", "interlaced", "long text", "many texts"],
)
def test_less_common_pngs_are_taken(options):
    assert is_close(copy_of(black_png((20, 20), **options)).getpixel((5, 5)), PAPER)


@pytest.mark.parametrize(("kind", "size"), [("JPEG", (5600, 5600)), ("WEBP", (5760, 4320))])
def test_a_large_map_is_taken_and_reports_its_own_size(kind, size):
    assert reduced(plain(size, kind=kind), Use.MAP)[1:] == size


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_corrupted_file_is_reduced_or_refused_and_raises_nothing_else(kind):
    rng, whole, outcomes = (
        random.Random(1),
        file_of(Image.new("LA" if kind != "JPEG" else "L", (40, 30)), kind),
        set(),
    )
    for _ in range(150):
        data = bytearray(whole[: rng.choice([len(whole), rng.randrange(len(whole))])] or b" ")
        data[rng.randrange(len(data))] = rng.choice([0, 255, rng.randrange(256)])
        try:
            outcomes.add(Image.open(io.BytesIO(reduced(bytes(data), Use.MAP).data)).format)
        except Unusable as refusal:
            outcomes.add(refusal.fault)

    assert Fault.DAMAGED in outcomes and outcomes <= {"JPEG", *Fault}


def jpeg_claiming(side, **options):
    """A small progressive JPEG whose header gives another size, so that only its header can refuse it."""
    data = file_of(Image.new("RGB", (16, 16)), "JPEG", **options)
    at = data.index(b"\xff\xc2") + 5
    return data[:at] + side.to_bytes(2) * 2 + data[at + 4 :]


def two_frames(kind):
    second = Image.new("RGB", (20, 20), RED)
    return file_of(Image.new("RGB", (20, 20), TEAL), kind, save_all=True, append_images=[second])


def test_a_phones_photo_with_a_second_frame_is_not_an_animation():
    assert is_close(copy_of(two_frames("MPO")).getpixel((5, 5)), TEAL)


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: b"", Fault.OTHER_FORMAT),
        (lambda: plain(kind="GIF"), Fault.OTHER_FORMAT),
        (lambda: two_frames("PNG"), Fault.ANIMATED),
        (lambda: two_frames("WEBP"), Fault.ANIMATED),
        # Cut short, so that decoding it would give another fault.
        (lambda: file_of(Image.new("1", (7746, 7746)), "PNG")[:100], Fault.TOO_MANY_PIXELS),
        (lambda: file_of(Image.new("1", (1, 16385)), "PNG"), Fault.TOO_MANY_PIXELS),
        (lambda: black_png((4000, 4000), is_interlaced=True)[:100], Fault.COSTLY_PIXELS),
        (lambda: black_png((16384, 800), bits=16)[:100], Fault.COSTLY_PIXELS),
        (lambda: jpeg_claiming(5600, progressive=True), Fault.COSTLY_PIXELS),
        (lambda: jpeg_claiming(4000, progressive=True, subsampling=0), Fault.COSTLY_PIXELS),
        (
            lambda: file_of(Image.new("RGB", (5000, 5000)), "WEBP", lossless=True, method=0),
            Fault.COSTLY_PIXELS,
        ),
        (lambda: black_png((9, 9), extra=compressed_text(900)), Fault.COSTLY_METADATA),
        (lambda: black_png((9, 9), extra=png_chunk(b"iCCP", b"p\0\0" + BOMB)), Fault.COSTLY_METADATA),
        (lambda: black_png((9, 9), extra=png_chunk(b"iTXt", b"p\0\1\0\0\0" + BOMB)), Fault.COSTLY_METADATA),
        *((lambda k=kind: plain(kind=k)[:-40], Fault.DAMAGED) for kind in ("PNG", "JPEG", "WEBP")),
        (lambda: plain()[:12], Fault.DAMAGED),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(make, fault):
    with pytest.raises(Unusable) as refusal:
        reduced(make(), Use.MAP)
    assert refusal.value.fault is fault


def test_a_transparent_webp_battle_map_fits_the_workers_memory():
    image = Image.new("RGBA", (5600, 5600))
    image.paste("teal", (0, 0, 2800, 5600))

    assert reduced(file_of(image, "WEBP", method=0), Use.MAP).width == 5600
