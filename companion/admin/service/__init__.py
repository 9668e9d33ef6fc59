"""Installing the kiosk as a service of Raspberry Pi OS."""
