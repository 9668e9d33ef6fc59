"""The trashfree table's firmware: RFID readers and a colour strip, for a Pi on the USB cable."""

import settings
from host import Host
from link import Link
from machine import SPI, Pin
from mat import Mat
from rc522 import Reader
from scanner import Scanner
from strip import Strip


def open_bus(number: int, khz: int) -> SPI:
    sck, mosi, miso = settings.BUSES[number]
    # The pull-up makes a missing reader read as FF.
    return SPI(number, khz * 1000, sck=Pin(sck), mosi=Pin(mosi), miso=Pin(miso, Pin.IN, Pin.PULL_UP))


def main() -> None:
    chosen = settings.load()
    selects = {pin: Pin(pin, Pin.OUT, value=1) for pin in chosen.selects}  # all high before any bus moves
    buses = [open_bus(number, chosen.bus_khz) for number in range(2 if chosen.second_bus else 1)]
    readers = [Reader(buses[int(pin in chosen.second_bus)], selects[pin], chosen) for pin in chosen.selects]
    mats = [Mat(number, reader) for number, reader in enumerate(readers)]
    link = Link()
    strip = Strip(Pin(settings.STRIP_PIN, Pin.OUT), chosen.brightness, chosen.strip_ma)
    reset = Pin(settings.RESET_PIN, Pin.OUT)
    scanner = Scanner(mats, reset, link, Host(link, strip, mats), chosen.power_up_us)
    try:
        scanner.run()
    finally:  # Ctrl-C, from mpremote
        scanner.reset_readers()
        strip.clear()


main()
