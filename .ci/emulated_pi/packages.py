"""Debian's and PyPI's packages for arm64, from wherever the host's own apt and pip get theirs."""

from __future__ import annotations

import hashlib
import platform
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from emulated_pi.host import expect, run, write

PYTHONS = {"trixie": "3.13", "bookworm": "3.11"}
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
_UNWANTED = ("doc", "man", "info", "locale")  # folders of /usr/share


def download_debs(release: str, names: Iterable[str], folder: Path) -> list[Path]:
    """These packages, Debian's essential ones and all that they depend on. The host's apt is not changed."""
    targets = run("apt-get", "indextargets", "--no-release-info", "--format", "$(RELEASE) $(REPO_URI)")
    sources = [line.split() for line in targets.decode().splitlines()]
    own = (platform.freedesktop_os_release().get("VERSION_CODENAME"), "stable")
    archives = [address for suite, address in sources if suite in own]
    expect(archives, "the host's apt names no archive for its own release of Debian")
    write(folder / "sources.list", f"deb [signed-by={KEYRING}] {archives[0]} {release} main\n")
    write(folder / "status", "")
    for name in ("lists/partial", "archives/partial", "none"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    options = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Sandbox::User": "root",
        "Acquire::Retries": "5",
        "Dir::State": folder,
        "Dir::State::status": folder / "status",
        "Dir::Cache": folder,
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": folder / "none",
    }
    apt = ["apt-get", "--quiet", "--yes", *(f"--option={key}={value}" for key, value in options.items())]
    run(*apt, "update", "--error-on=any")
    run(
        *apt,
        "install",
        "--download-only",
        "--no-install-recommends",
        "?essential ?architecture(arm64)",
        *names,
    )
    return sorted((folder / "archives").glob("*.deb"))


def unpack_debs(debs: list[Path], root: Path) -> None:
    """Does what dpkg would, less the packages' scripts, which would take an hour under emulation."""
    for name in ("bin", "sbin", "lib"):
        (root / "usr" / name).mkdir(parents=True)
        (root / name).symlink_to(f"usr/{name}")
    database = root / "var/lib/dpkg"
    write(database / "info/format", "1\n")

    def unpack(deb: Path) -> str:
        leave_out = [f"--exclude=./usr/share/{name}/*" for name in _UNWANTED]
        with subprocess.Popen(["dpkg-deb", "--fsys-tarfile", deb], stdout=subprocess.PIPE) as archive:
            tar = ["tar", "--extract", "--keep-directory-symlink", "--directory", str(root), *leave_out]
            subprocess.run(tar, stdin=archive.stdout, check=True)
        control = run("dpkg-deb", "--field", deb).decode()
        name = deb.name.partition("_")[0] + (":arm64" if "\nMulti-Arch: same" in control else "")
        write(database / f"info/{name}.list", "/.\n")
        return f"{control}Status: install ok installed\n"

    with ThreadPoolExecutor(2) as pool:
        largest_first = sorted(debs, key=lambda deb: -deb.stat().st_size)
        write(database / "status", "\n".join(pool.map(unpack, largest_first)))


def download_wheels(python: str, folder: Path, *wanted: str | Path) -> None:
    tags = ["manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(17, 37))]
    run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", "--dest", folder),
        *(f"--platform={tag}_aarch64" for tag in tags),
        *(f"--python-version={python}", *wanted),
    )


def make_lgpio_archive(scratch: Path, archive: Path) -> None:
    """An apt archive with python3-lgpio, which Debian lacks. PyPI's build of it loads on any Python."""
    download_wheels("3.11", scratch, "lgpio==0.2.2.0")
    library = scratch / "deb/usr/lib/python3/dist-packages"
    with zipfile.ZipFile(next(scratch.glob("lgpio-*.whl"))) as wheel:
        wheel.extractall(library)
    next(library.glob("_lgpio.*.so")).rename(library / "_lgpio.so")
    control = (
        "Package: python3-lgpio\nVersion: 0.2.2\nArchitecture: arm64\n"
        "Maintainer: trashfree\nDescription: lgpio from PyPI\n"
    )
    write(scratch / "deb/DEBIAN/control", control)
    archive.mkdir(parents=True)
    deb = archive / "python3-lgpio.deb"
    run("dpkg-deb", "--root-owner-group", "--build", scratch / "deb", deb)
    digest = hashlib.sha256(deb.read_bytes()).hexdigest()
    write(
        archive / "Packages",
        f"{control}Filename: ./{deb.name}\nSize: {deb.stat().st_size}\nSHA256: {digest}\n",
    )
