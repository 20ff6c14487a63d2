"""Packs one binary with all that goes beside it: pack.py TARGET BINARY DIR. Prints the archive's path."""

from __future__ import annotations

import gzip
import io
import os
import re
import sys
import tarfile
import time
import zipfile
from pathlib import Path

from licences import ROOT, cargo, third_party

SYSTEMS = {"linux": "linux", "windows": "windows", "darwin": "macos"}
# What the archive holds, by its name there and its place in the repository.
COPIED = {
    "LICENSE-APACHE": "LICENSE-APACHE",
    "LICENSE-MIT": "LICENSE-MIT",
    "docs": "docs",
    "examples": "examples",
    "examples/programs/lcs.cpp": "problems/lcs/solutions/ac/table.cpp",
    "examples/programs/lcs.py": "problems/lcs/solutions/ac/rows.py",
    "Input.txt": "testdata/lcs/01-sample/Input.txt",
}


def short_start(language: str, system: str) -> str:
    """A line that opens with `@` and some systems' names is kept only for those."""
    kept = []
    for line in (Path(__file__).parent / f"START.{language}.txt").read_text("utf-8").splitlines(keepends=True):
        if line.startswith("@"):
            systems, line = line[1:].split("|", 1)
            if system not in systems.split(","):
                continue
        if line.startswith("    olymp "):
            line = line.replace("/", "\\") if system == "windows" else line.replace("olymp", "./olymp", 1)
        kept.append(line)
    return "".join(kept)


def as_saved_on(system: str, text: str) -> bytes:
    """Older Notepads need the mark and the line ends."""
    return ("\ufeff" + text.replace("\n", "\r\n") if system == "windows" else text).encode()


def without_links_to_source(page: bytes) -> bytes:
    """The archive has no source, so a link into it becomes the path."""
    return re.sub(rb"\[([^\]]+)\]\(\.\./((?:src|benches|\.github)/[^)]*)\)", rb"\1 (`\2` in the source)", page)


def contents(target: str, system: str, binary: bytes) -> dict[str, bytes]:
    files = {readme.name: readme.read_bytes() for readme in ROOT.glob("README*.md")}
    for name, place in COPIED.items():
        source = ROOT / place
        for file in source.rglob("*") if source.is_dir() else [source]:
            if file.is_file():
                files[(name / file.relative_to(source)).as_posix()] = file.read_bytes()
    files.update({name: without_links_to_source(data) for name, data in files.items() if name.startswith("docs/")})
    for language in ("en", "ru"):
        files[f"START.{language}.txt"] = as_saved_on(system, short_start(language, system))
    files["THIRD-PARTY.txt"] = as_saved_on(system, third_party(target, binary))
    files["olymp.exe" if system == "windows" else "olymp"] = binary
    return dict(sorted(files.items()))


def zipped(files: dict[str, bytes], moment: int) -> bytes:
    """With no folder around the files, since Explorer makes one."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name, time.gmtime(moment)[:6])
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(folder: str, files: dict[str, bytes], moment: int) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(f"{folder}/{name}")
            entry.size, entry.mtime, entry.mode = len(data), moment, 0o755 if name == "olymp" else 0o644
            archive.addfile(entry, io.BytesIO(data))
    return gzip.compress(packed.getvalue(), compresslevel=6, mtime=0)


def main(target: str, binary: str, destination: str) -> None:
    parts = target.split("-")
    system = next((SYSTEMS[part] for part in parts if part in SYSTEMS), None)
    if system is None:
        sys.exit(f"{target} is not a Rust target for Linux, Windows or macOS")
    version = cargo("pkgid").strip().replace("#", "@").rsplit("@", 1)[1]
    name = f"olymp-{version}-{system}-{parts[0]}"
    files = contents(target, system, Path(binary).read_bytes())
    moment = int(os.environ.get("SOURCE_DATE_EPOCH", time.time()))
    archive = Path(destination) / (f"{name}.zip" if system == "windows" else f"{name}.tar.gz")
    archive.parent.mkdir(parents=True, exist_ok=True)
    archive.write_bytes(zipped(files, moment) if system == "windows" else tarred(name, files, moment))
    print(archive)


if __name__ == "__main__":
    main(*sys.argv[1:])
