"""One power-on of the emulated Pi: its plugs, its display, and a root shell."""

from __future__ import annotations

import base64
import json
import socket
import subprocess
from pathlib import Path

import pygame

from emulated_pi.board import FOR_LINUX, MEGABYTES, Board, write_device_tree
from emulated_pi.disk import Fat
from emulated_pi.host import CheckFailed, expect

HDMI_SIZE = (800, 480)
PATIENCE = 300  # seconds, for any one answer
_QUICKER = "quiet mitigations=off norandmaps nokaslr cryptomgr.notests audit=0 lsm=yama init_on_alloc=0"
_QEMU = f"qemu-system-aarch64 -M virt -cpu cortex-a53 -smp 1 -m {MEGABYTES} -nodefaults -display none".split()


class Machine:
    def __init__(self, folder: Path, with_hdmi: bool) -> None:
        self._folder, self._with_hdmi = folder, with_hdmi
        self.board = Board()
        write_device_tree(_QEMU, folder / "pi.dtb")
        (shell, their_shell), (monitor, their_monitor) = socket.socketpair(), socket.socketpair()
        shared = (self.board.descriptor, their_shell.fileno(), their_monitor.fileno())
        with their_shell, their_monitor, (folder / "qemu.log").open("ab") as log:
            command = [*_QEMU, *self._options(*shared), "-append", self._command_line()]
            self._qemu = subprocess.Popen(
                command, cwd=folder, pass_fds=shared, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        with shell, monitor:
            shell.settimeout(PATIENCE)
            monitor.settimeout(PATIENCE)
            self._shell, self._monitor = shell.makefile("rwb"), monitor.makefile("rwb")
        self._listening = False
        self.tell_qemu("qmp_capabilities")

    def _options(self, memory: int, shell: int, monitor: int) -> list[str]:
        screen = f"-device virtio-gpu-pci,xres={HDMI_SIZE[0]},yres={HDMI_SIZE[1]}"
        return f"""
            -no-reboot -kernel kernel -initrd initramfs.cpio -dtb pi.dtb
            -object memory-backend-file,id=ram,size={MEGABYTES}M,mem-path=/proc/self/fd/{memory},share=on
            -machine memory-backend=ram
            -drive file=root.img,format=raw,if=none,id=root,cache=unsafe -device virtio-blk-pci,drive=root
            -drive file=boot.img,format=raw,if=none,id=boot,cache=unsafe -device virtio-blk-pci,drive=boot
            -chardev file,id=console,path=console.log,append=on -serial chardev:console
            -chardev socket,id=monitor,fd={monitor} -mon monitor,mode=control
            -chardev socket,id=shell,fd={shell} -device virtio-serial-pci -device virtserialport,chardev=shell
            -device virtio-rng-pci -device qemu-xhci
            -audiodev wav,id=jack,path=jack.wav -device intel-hda -device hda-output,audiodev=jack,mixer=off
            -audiodev wav,id=usb,path=usb.wav -device usb-audio,id=speaker,audiodev=usb
            {screen if self._with_hdmi else ""}
        """.split()

    def _command_line(self) -> str:
        """From the card's cmdline.txt, as a Pi's firmware takes it."""
        line = Fat(self._folder / "boot.img").read("cmdline.txt").splitlines()[0]
        return f"mem={FOR_LINUX}M {_QUICKER} console=ttyAMA0 {line}"

    def tell_qemu(self, command: str, **arguments: object) -> None:
        self._monitor.write(json.dumps({"execute": command, "arguments": arguments}).encode() + b"\n")
        self._monitor.flush()
        for line in self._monitor:
            answer = json.loads(line)
            expect("error" not in answer, f"QEMU refused {command}: {answer}")
            if "return" in answer:
                return
        raise CheckFailed(f"QEMU has ended: {(self._folder / 'qemu.log').read_text()[-1000:]}")

    def attempt(self, command: str) -> tuple[int, str]:
        """Runs a shell command as root. Returns its status, and all that it printed."""
        if not self._listening:
            self._listening = bool(self._answer())
        self._shell.write(base64.b64encode(command.encode()) + b"\n")
        self._shell.flush()
        status, output = self._answer()
        return int(status), output

    def _answer(self) -> tuple[str, str]:
        lines: list[bytes] = []
        for line in self._shell:
            if line.startswith(b"@@ "):
                return line[3:].decode(), b"".join(lines).decode(errors="replace").strip()
            lines.append(line)
        raise CheckFailed("the Pi went off. See console.log")

    def run(self, command: str) -> str:
        status, output = self.attempt(command)
        expect(status == 0, f"'{command}' ended with {status} on the Pi:\n{output}")
        return output

    def succeeds(self, command: str) -> bool:
        return self.attempt(command)[0] == 0

    def hdmi(self) -> pygame.Surface:
        self.tell_qemu("screendump", filename="screen.ppm")
        return pygame.image.load(self._folder / "screen.ppm")

    def is_off(self) -> bool:
        return self._qemu.poll() is not None

    def cut_power(self) -> None:
        """What Linux has not yet written to the card is lost."""
        self._qemu.kill()
        self._qemu.wait()
        self.board.close()
