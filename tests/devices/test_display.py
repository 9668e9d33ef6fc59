import pygame
import pytest

from companion import settings
from companion.base.mistake import Mistake
from companion.devices import display, framebuffer
from companion.devices.display import OffScreen, PatientDisplay, open_display


@pytest.fixture
def panel(tmp_path, monkeypatch):
    def plug(fb, name, width=320, height=240, bits=16, stride=640):
        (tmp_path / "sys" / fb).mkdir(parents=True)
        facts = {"name": name, "virtual_size": f"{width},{height}", "bits_per_pixel": bits, "stride": stride}
        for key, value in facts.items():
            (tmp_path / "sys" / fb / key).write_text(f"{value}\n")
        (tmp_path / fb).write_bytes(bytes(stride * height))
        return tmp_path / fb

    monkeypatch.setattr(framebuffer, "GRAPHICS", tmp_path / "sys")
    monkeypatch.setattr(framebuffer, "DEVICES", tmp_path)
    monkeypatch.setattr(display, "has_desktop", lambda: False)
    return plug


@pytest.fixture
def view(table):
    return table.start("pink", "blue").view


@pytest.mark.parametrize(("bits", "stride", "red"), [(16, 660, b"\x00\xf8"), (32, 1300, b"\x00\x00\xff")])
def test_a_panel_gets_its_own_pixel_format_and_stride(panel, bits, stride, red):
    device = panel("fb1", "ili9486drmfb", width=321, bits=bits, stride=stride)
    picture = pygame.Surface((321, 240))
    picture.set_at((320, 2), "red")
    framebuffer.Framebuffer("ili9486drmfb").write(picture)
    data = device.read_bytes()
    assert (data.index(red), len(data)) == (2 * stride + 320 * bits // 8, stride * 240)


def test_the_panel_is_found_beside_hdmi_and_written_only_on_change(panel, view):
    hdmi, device = panel("fb0", "vc4drmfb"), panel("fb1", "fb_ili9341")
    shown = open_display(settings.Display())
    shown.show(view, 0)
    assert any(device.read_bytes()) and not any(hdmi.read_bytes())
    device.write_bytes(b"untouched")
    shown.show(view, 5000)
    assert device.read_bytes() == b"untouched"


@pytest.mark.parametrize(("rotate", "corner"), [(90, (239, 0)), (180, (319, 239)), (270, (0, 319))])
def test_rotation_turns_the_picture_clockwise(view, rotate, corner):
    upright = OffScreen((320, 240)).changed(view, 0)
    turned = OffScreen((240, 320) if rotate % 180 else (320, 240), rotate).changed(view, 0)
    assert pygame.image.tobytes(pygame.transform.rotate(turned, rotate), "RGB") == pygame.image.tobytes(
        upright, "RGB"
    )
    assert turned.get_at(corner) == upright.get_at((0, 0))


@pytest.mark.filterwarnings("ignore:no fast renderer")
@pytest.mark.parametrize("output", ["window", "kms"])
def test_sdl_shows_the_picture_and_notices_being_closed(view, output):
    shown = open_display(settings.Display(output, "320x240"))
    due = shown.show(view, 0)
    assert pygame.transform.average_color(pygame.display.get_surface())[:3] != (0, 0, 0)
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    shown.show(view, due + 200)
    assert shown.closed
    shown.close()


def test_a_driver_that_shows_nothing_is_no_display(monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(Mistake, match="there is no display"):
        open_display(settings.Display("kms"))


def test_a_display_that_comes_late_is_named_and_then_used(panel, view):
    events = []
    shown = PatientDisplay(lambda: open_display(settings.Display("/dev/fb1")), events.append, None)
    again = shown.show(view, shown.show(view, 0))
    assert ["no such framebuffer" in event.text for event in events] == [True]
    device = panel("fb1", "fb_ili9341")
    shown.show(view, again)
    assert any(device.read_bytes()) and events[-1].text is None
