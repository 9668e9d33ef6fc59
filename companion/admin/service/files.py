"""Where the service lives, and the files that tell the system about it."""

from __future__ import annotations

USER = "trashfree"
GROUPS = ("gpio", "video", "render", "input", "dialout", "audio")
HOME = "/opt/trashfree"
VENV = f"{HOME}/venv"
PROGRAM = f"{VENV}/bin/trashfree"
COMMAND = "/usr/local/bin/trashfree"
DATA = "/var/lib/trashfree"
RUNTIME = "/run/trashfree"  # systemd keeps it only while the table runs
UNIT_FILE = "/etc/systemd/system/trashfree.service"
_WRITTEN = "Written by 'trashfree service --install', which overwrites changes."

PACKAGES = (
    "python3-venv", "python3-lgpio",
    "libdrm2", "libgbm1", "libegl1", "libgles2", "libgl1-mesa-dri",  # SDL loads these to draw with no desktop
    "alsa-utils",  # brings libasound, whose package's name differs between releases
    "espeak-ng",  # reads a town's own facts aloud
    "fonts-noto-core", "fonts-noto-cjk",  # children's names, in any script
    "polkitd",
    "dnsmasq-base",  # gives phones an address on the table's own Wi-Fi
)  # fmt: skip

UNIT = f"""\
# {_WRITTEN} Use 'systemctl edit trashfree'.
[Unit]
Description=B Trash Free game table
Conflicts=getty@tty1.service
After=getty@tty1.service
# Nobody is there to start it by hand, so never give up.
StartLimitIntervalSec=0

[Service]
Type=notify
User={USER}
SupplementaryGroups={" ".join(GROUPS)}
Environment=PATH={VENV}/bin:/usr/sbin:/usr/bin
# The console's cursor would blink through the picture on an SPI panel.
ExecStartPre=-+/bin/sh -c 'echo 0 > /sys/class/graphics/fbcon/cursor_blink'
ExecStart=/usr/bin/env trashfree kiosk --data {DATA}
StateDirectory=trashfree
StateDirectoryMode=0750
RuntimeDirectory=trashfree
WorkingDirectory={RUNTIME}
WatchdogSec=30
Restart=always
RestartSec=2
TimeoutStartSec=120
TimeoutStopSec=5
NoNewPrivileges=yes
ProtectSystem=full
ProtectHome=yes

[Install]
WantedBy=multi-user.target
"""

UDEV_RULES = f"""\
# {_WRITTEN}

# The Pico is no modem.
SUBSYSTEMS=="usb", ATTRS{{idVendor}}=="2e8a", ATTRS{{idProduct}}=="0005", ENV{{ID_MM_DEVICE_IGNORE}}="1"
SUBSYSTEM=="tty", ATTRS{{idVendor}}=="2e8a", ATTRS{{idProduct}}=="0005", GROUP="dialout", MODE="0660"

# A USB stick, for the figures. Not the Pi's own boot partition, nor a Pico that waits for MicroPython.
ACTION=="add", SUBSYSTEM=="block", SUBSYSTEMS=="usb", ENV{{ID_FS_TYPE}}=="vfat|exfat", \\
  ENV{{ID_FS_LABEL}}!="boot|bootfs|EFI|RPI-RP2|RP2350", \\
  RUN+="/usr/bin/systemd-mount --no-block --collect --automount=no --owner={USER} \\
  --options=sync,nosuid,nodev,noexec $devnode /media/%k"
"""

POLKIT_RULES = f"""\
// {_WRITTEN}
// The table may switch the Pi off, and open its own Wi-Fi for a lesson.
polkit.addRule(function (action, subject) {{
    var allowed = [
        "org.freedesktop.login1.power-off",
        "org.freedesktop.login1.power-off-multiple-sessions",
        "org.freedesktop.NetworkManager.network-control",
        "org.freedesktop.NetworkManager.settings.modify.system",
        "org.freedesktop.NetworkManager.wifi.share.protected"
    ];
    if (subject.user === "{USER}" && allowed.indexOf(action.id) >= 0) {{
        return polkit.Result.YES;
    }}
}});
"""

FILES = {
    UNIT_FILE: UNIT,
    "/etc/udev/rules.d/70-trashfree.rules": UDEV_RULES,
    "/etc/polkit-1/rules.d/50-trashfree.rules": POLKIT_RULES,
}
