"""The images of a IIIF manifest (Presentation API 2 or 3), downloaded politely: one at a time, with pauses."""

import io
import json
import logging
import re
import time
from pathlib import Path
from typing import Any

import requests
from PIL import Image
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from rek_graph import __version__, files, outputs
from rek_graph.errors import InputError
from rek_graph.pages.images.finding import IMAGE_SUFFIXES
from rek_graph.progress import track

PAUSE = 1.0
"""The seconds between two requests."""
MAX_CANVASES = 20_000

_TIMEOUT = 120
_BUSY = (429, 500, 502, 503, 504)

log = logging.getLogger(__name__)


def download_pages(manifest: str | Path, folder: Path) -> list[Path]:
    """Download each canvas's image to the folder, unless it is there already. The manifest is an address or a file."""
    with requests.Session() as session:
        session.headers["User-Agent"] = f"rek-graph/{__version__}"
        # A busy server is asked again later, and no sooner than its Retry-After says.
        patient = HTTPAdapter(max_retries=Retry(4, backoff_factor=2 * PAUSE, status_forcelist=_BUSY, connect=1))
        for scheme in ("http://", "https://"):
            session.mount(scheme, patient)
        content = files.read_bytes(manifest) if isinstance(manifest, Path) else _get(session, manifest)
        done = {path.stem: path for path in folder.glob("*") if path.suffix in IMAGE_SUFFIXES}
        images = []
        for name, address in track(_pages(content, manifest).items(), "Downloading"):
            if name not in done:
                time.sleep(PAUSE)
                image = _get(session, address)
                done[name] = folder / f"{name}{_suffix(image, address)}"
                with outputs.replacing(done[name]) as file:
                    file.write(image)
            images.append(done[name])
    return images


def _get(session: requests.Session, address: str) -> bytes:
    again = "the same command goes on where this one stopped"
    content = bytearray()
    try:
        with session.get(address, timeout=_TIMEOUT, stream=True) as answer:
            if not answer.ok:
                raise InputError(address, f"the server answered {answer.status_code} {answer.reason}; {again}")
            for piece in answer.iter_content(2**20):
                content += piece
                if len(content) > files.MAX_FILE_BYTES:
                    raise InputError(address, f"this is larger than the limit of {files.MAX_FILE_BYTES // 10**6} MB")
    except (requests.RequestException, ValueError) as error:
        raise InputError(address, f"the server cannot be reached, is busy or broke off; {again}") from error
    return bytes(content)


def _suffix(content: bytes, address: str) -> str:
    try:
        with Image.open(io.BytesIO(content)) as image:
            return next(end for end in IMAGE_SUFFIXES if Image.registered_extensions().get(end) == image.format)
    except (OSError, StopIteration, Image.DecompressionBombError) as error:
        raise InputError(address, "the server sent no image that can be read; it may want you to log in") from error


def _pages(content: bytes, source: str | Path) -> dict[str, str]:
    """The address of each page's image, by its name: the manifest's label, its own number and its own label."""
    try:
        manifest = json.loads(content)
        if "Collection" in _field(manifest, "type"):
            raise InputError(source, "this is a IIIF collection; give the manifest of one manuscript")
        canvases = manifest["sequences"][0]["canvases"] if "sequences" in manifest else manifest["items"]
        if len(canvases) > MAX_CANVASES:
            raise InputError(source, f"the manifest has more than the limit of {MAX_CANVASES:,} pages")
        pages = {
            "-".join(filter(None, (_label(manifest), f"{number:04}", _label(canvas)))): _address(canvas)
            for number, canvas in enumerate(canvases, 1)
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(source, "this is not a IIIF manifest, in version 2 or 3 of the Presentation API") from error
    if not any(pages.values()):
        raise InputError(source, "the manifest has no image with an http or https address")
    for name in (name for name, address in pages.items() if not address):
        log.warning("%s: page %s has no image with an http or https address, and is left out", source, name)
    return {name: address for name, address in pages.items() if address}


def _address(canvas: Any) -> str:
    """The largest image that the canvas's image service gives, or else the image that the canvas names."""
    painting = _first(canvas.get("images") or _first(canvas.get("items")).get("items"))
    image = _first(painting.get("resource") or painting.get("body"))
    image = _first(image.get("default") or image.get("items") or image)  # a choice, such as of daylight and infrared
    service, address = _first(image.get("service")), _field(image, "id")
    version = f"{service.get('@context')} {_field(service, 'type')} {service.get('profile')}"
    if re.search("image/3|ImageService3", version):
        address = f"{_field(service, 'id').rstrip('/')}/full/max/0/default.jpg"
    elif re.search("image/2|ImageService2", version):
        address = f"{_field(service, 'id').rstrip('/')}/full/full/0/default.jpg"
    return address if re.match("https?://", address, re.IGNORECASE) else ""


def _first(value: Any) -> Any:
    """In JSON-LD, one value may stand alone or in a list."""
    return (value[0] if isinstance(value, list) and value else value) or {}


def _field(resource: Any, name: str) -> str:
    return str(resource.get(name) or resource.get(f"@{name}") or "")


def _label(resource: Any) -> str:
    """A label in its first language, fit for a file's name."""
    label = _first(resource.get("label"))
    if isinstance(label, dict):
        label = label.get("@value") or _first(next(iter(label.values()), ""))
    return re.sub(r"\W+", "_", str(label or ""))[:30].strip("_")
