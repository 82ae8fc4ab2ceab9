"""Fetch the manifest's packages and keep their source files. No package code is ever run."""

import csv
import html
import io
import lzma
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin
from urllib.request import urlopen

from tqdm import tqdm

from training.corpus.registries import address
from training.errors import TrainingError

MANIFEST = Path(__file__).with_name("manifest.tsv")
DEBIAN_SUITE = "trixie"
MAX_FILE_BYTES = 1_000_000

SOURCE_FILE = re.compile(
    r"(?<![.-]min)(?<!\.d)\.(py|[cm]?js|jsx|tsx?|java|go|rs|c|h|cc|cpp|cxx|hh|hpp|cs|kts?|swift"
    r"|scala|php|rb|lua|sh|bash)$"
)
# Mono keeps the .NET class libraries, our richest C#, under external/.
VENDORED_FOLDER = re.compile(
    r"/(_?vendor(ed|s)?|(third|3rd)[-_]?party|node_modules|deps|_?extern(als?)?(?!/corefx/)"
    r"|bundled|static/js|llvm-project|rustc-perf|testdata)/",
    re.IGNORECASE,
)
# Copies of the evaluation repositories, and of those reserved for it, outside such folders.
HELD_OUT_PATH = re.compile(
    r"/((cm)?libuv|(cm|lib)?curl|absl|abseil[\w-]*|fmt/[\w-]+\.h|gson|newtonsoft[\w.]*"
    r"|commons/lang3?|bats[\w-]*|monolog|illuminate|alamofire|dapper|kotlinx/coroutines|zod|redux"
    # Single files found to share code with one of them.
    r"|puma/rack|log4j/core/util/datetime|android/util/Json\w+\.java|JsonReaderEx\.java"
    r"|ISO8601Utils\.java|Primitives\.java|inet_(net_)?(ntop|pton)\.c|vim/loader\.lua"
    r"|StandardSchema\.ts|falcon/forwarded\.py|werkzeug/utils\.py|http/cookies\.py"
    r"|path/path\.go|package/lib/request\.js)(/|$)",
    re.IGNORECASE,
)
HELD_OUT_MARKS = (
    b"@@redux/INIT",
    b"Abseil Authors",
    b"Commons Lang",
    b"Commons-Lang",
    b"commons lang",
    b"commons-lang",
    b"Daniel Stenberg",
    b"James Newton-King",
    b"namespace Illuminate",
    b"Vapor",
    b"Victor Zverovich",
)
GENERATED_NOTICE = re.compile(rb"DO NOT EDIT|@generated|<auto-?generated")
# A permissive package may still hold the odd copyleft file.
COPYLEFT_NOTICE = re.compile(
    rb"(General|Mozilla|Eclipse) Public\s+License|SPDX-License-Identifier: ([AL]?GPL|[ME]PL)"
)
PERMISSIVE_CHOICE = re.compile(rb"Apache|\bMIT\b|BSD|Eclipse Distribution")


class DownloadError(TrainingError):
    """A package could not be found, fetched or unpacked."""


@dataclass(frozen=True)
class Package:
    """One row of the manifest."""

    registry: str  # pypi, npm or debian
    name: str
    version: str  # for Debian, the upstream version, which outlives Debian's own revisions
    language: str  # the one it was chosen for; it may hold others too
    licence: str

    @property
    def folder_name(self) -> str:
        return f"{self.registry}-{self.name.removeprefix('@').replace('/', '-')}"


def read_manifest() -> list[Package]:
    with MANIFEST.open(encoding="utf-8", newline="") as file:
        _header, *rows = csv.reader(file, delimiter="\t")
    return [Package(*row) for row in rows]


def download(package: Package, folder: Path) -> Path:
    """Return the package's own folder under `folder`, which is either complete or absent."""
    target = folder / package.folder_name
    if target.exists():
        return target
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
        staged = Path(scratch, target.name)
        staged.mkdir()
        try:
            for path, text in _sources(_fetch(_archive_url(package))):
                (staged / path).parent.mkdir(parents=True, exist_ok=True)
                (staged / path).write_bytes(text)
        except (OSError, EOFError, LookupError, tarfile.TarError, zipfile.BadZipFile) as error:
            raise DownloadError(f"{package.name} {package.version}: {error}") from error
        staged.rename(target)
    return target


def download_all(packages: Sequence[Package], folder: Path) -> list[Path]:
    """Return each package's folder. Failures are raised together, once the rest are done."""
    with ThreadPoolExecutor(max_workers=4) as pool:
        jobs = [pool.submit(download, package, folder) for package in packages]
        try:
            errors = [job.exception() for job in tqdm(jobs, desc="Downloading", unit="package")]
        finally:
            pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the queue
    if any(errors):
        raise DownloadError("\n".join(str(error) for error in errors if error))
    return [job.result() for job in jobs]


def _fetch(url: str) -> bytes:
    with urlopen(url, timeout=120) as response:
        return bytes(response.read())


def _archive_url(package: Package) -> str:
    match package.registry:
        case "pypi":
            return _pypi_url(package)
        case "npm":
            unscoped = package.name.rpartition("/")[2]
            return f"{address('npm')}{package.name}/-/{unscoped}-{package.version}.tgz"
        case "debian":
            url = _debian_archives(address("debian")).get(f"{package.name}_{package.version}")
            if url is None:
                raise LookupError(f"not in Debian {DEBIAN_SUITE}")
            return url
    raise LookupError(f"unknown registry {package.registry!r}")


def _pypi_url(package: Package) -> str:
    """Prefer a wheel: it leaves out the docs and data that make source archives large."""
    page = f"{address('pypi')}{package.name}/"
    links = re.findall(r'href="([^"#]+)', _fetch(page).decode())
    for ending in (r"-py[\w.]+-none-any\.whl", r"-.+linux.+x86_64\.whl", r"\.tar\.gz"):
        for link in links:
            if re.search(f"-{re.escape(package.version)}{ending}$", link):
                return urljoin(page, html.unescape(str(link)))
    raise LookupError("not on PyPI")


@cache
def _debian_archives(mirror: str) -> dict[str, str]:
    """Map each `name_version` in the suite to the URL of its upstream archive."""
    index = lzma.decompress(_fetch(f"{mirror}dists/{DEBIAN_SUITE}/main/source/Sources.xz"))
    urls = {}
    for stanza in index.decode().split("\n\n"):
        directory = re.search(r"\nDirectory: (\S+)", stanza)
        archive = re.search(r" ((\S+)\.orig\.tar\.(?:gz|xz|bz2))\n", stanza)
        if directory and archive:
            urls[archive[2]] = f"{mirror}{directory[1]}/{archive[1]}"
    return urls


def _sources(archive: bytes) -> Iterator[tuple[PurePosixPath, bytes]]:
    members = _zip_members if archive.startswith(b"PK") else _tar_members
    return ((path, text) for path, text in members(archive) if _is_usable(text))


def _zip_members(archive: bytes) -> Iterator[tuple[PurePosixPath, bytes]]:
    with zipfile.ZipFile(io.BytesIO(archive)) as wheel:
        for member in wheel.infolist():
            path = PurePosixPath(member.filename)
            if not member.is_dir() and _should_extract(path, member.file_size):
                yield path, wheel.read(member)


def _tar_members(archive: bytes) -> Iterator[tuple[PurePosixPath, bytes]]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for member in tar:
            path = PurePosixPath(member.name)
            wanted = member.isfile() and _should_extract(path, member.size)
            if wanted and (file := tar.extractfile(member)):
                yield path, file.read()


def _should_extract(path: PurePosixPath, size: int) -> bool:
    escapes = path.is_absolute() or ".." in path.parts or re.search(r"[\\:]", str(path))
    if escapes or size >= MAX_FILE_BYTES or not SOURCE_FILE.search(path.name):
        return False
    return not VENDORED_FOLDER.search(f"/{path}") and not HELD_OUT_PATH.search(f"/{path}")


def _is_usable(text: bytes) -> bool:
    header = text[:2000]
    minified = len(text) > 200 * (text.count(b"\n") + 1)
    copyleft = COPYLEFT_NOTICE.search(header) and not PERMISSIVE_CHOICE.search(header)
    held_out = any(mark in text for mark in HELD_OUT_MARKS)
    return not (minified or copyleft or held_out or GENERATED_NOTICE.search(header))
