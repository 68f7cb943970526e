"""The kinds of pinned file, and how each is downloaded with the user's own settings.

pooch would not read those settings. `urllib` follows the system's certificates and proxies, and
adds nothing to the install.
"""

import os
import shutil
import ssl
import subprocess
import sys
from base64 import b64encode
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener

from redrising.errors import RedRisingError
from redrising.hosts.downloads.settings import DownloadRoute, model_route, npm_route, uv_index

TIMEOUT_SECONDS = 120  # long, since a mirror may have to fetch the file first


class DownloadError(RedRisingError):
    """A file cannot be downloaded or stored, or has the wrong checksum."""


@dataclass(frozen=True)
class NpmPackage:
    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def filename(self) -> str:
        return f"{self.name.rpartition('/')[2]}-{self.version}.tgz"

    def download(self, to: Path) -> None:
        _get(
            self, npm_route(self.name), f"{self.name}/-/{self.filename}", to, "downloads.npm_failed"
        )


@dataclass(frozen=True)
class ModelFile:
    repository: str
    revision: str
    filename: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.repository}/{self.filename}"

    def download(self, to: Path) -> None:
        path = f"{self.repository}/resolve/{self.revision}/{self.filename}"
        _get(self, model_route(), path, to, "downloads.model_failed")


@dataclass(frozen=True)
class Wheel:
    """A wheel for any platform. `python` is the version that it is meant to run on."""

    filename: str
    sha256: str
    python: str = "3.14"

    def __str__(self) -> str:
        return self.filename

    def download(self, to: Path) -> None:
        project, version, *_, abi, platform = self.filename.removesuffix(".whl").split("-")
        command = [sys.executable, "-m", "pip", "download", f"{project}=={version}", "--no-deps"]
        command += ["--quiet", "--no-input", "--disable-pip-version-check", "--only-binary=:all:"]
        command += [f"--python-version={self.python}", f"--abi={abi}", f"--dest={to.parent}"]
        command += [f"--platform={tag}" for tag in platform.split(".")]
        environment = dict(os.environ)
        if index := uv_index():
            environment.setdefault("PIP_INDEX_URL", index)
        pip = subprocess.run(
            command, env=environment, capture_output=True, text=True, errors="replace"
        )
        if not to.is_file():
            reason = "\n".join(pip.stderr.strip().splitlines()[-3:])
            raise DownloadError("downloads.wheel_failed", artifact=self, reason=reason)


Artifact = NpmPackage | ModelFile | Wheel


def _get(artifact: Artifact, route: DownloadRoute, path: str, to: Path, failure: str) -> None:
    host = route.base.rpartition("@")[2]  # never a password in a message
    try:
        base = urlsplit(route.base)
        login, _, host = base.netloc.rpartition("@")
        request = Request(f"{base.scheme}://{host}{base.path.rstrip('/')}/{path}")
        request.add_header("User-Agent", "redrising")
        basic = login and f"Basic {b64encode(unquote(login).encode()).decode()}"
        if authorization := route.authorization or basic:
            request.add_unredirected_header("Authorization", authorization)
        trust = ssl.create_default_context()
        for certificates in route.certificates:
            trust.load_verify_locations(certificates)
        proxies = {"http": route.proxy, "https": route.proxy} if route.proxy else None
        opener = build_opener(HTTPSHandler(context=trust), ProxyHandler(proxies))
        with opener.open(request, timeout=TIMEOUT_SECONDS) as response, to.open("wb") as file:
            shutil.copyfileobj(response, file)
    except (OSError, HTTPException, ValueError) as error:
        raise DownloadError(
            failure, artifact=artifact, host=host or route.base, reason=error
        ) from error
