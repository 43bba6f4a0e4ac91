"""The pages of a PDF as image files."""

from pathlib import Path

import pypdfium2 as pdfium

from rek_graph import outputs
from rek_graph.errors import InputError
from rek_graph.pages.images.scans import MAX_PIXELS
from rek_graph.progress import track

_USUAL_SCALE = 300 / 72  # pixels for each point, where a page has no scan to take them from


def extract_pages(path: Path, folder: Path) -> list[Path]:
    """Write each page to the folder, upright and at its scan's own resolution, unless it is there already."""
    try:
        with pdfium.PdfDocument(path) as document:
            images = [folder / f"{path.stem}-{number:04}.jpg" for number in range(1, len(document) + 1)]
            for at, image in enumerate(track(images, f"Extracting {path.name}")):
                if image.exists():
                    continue
                page = document[at]
                scale = _scale(page)
                if page.get_width() * page.get_height() * scale**2 > MAX_PIXELS:
                    raise InputError(
                        path, f"page {at + 1} is larger than the limit of {MAX_PIXELS // 10**6} megapixels"
                    )
                with outputs.replacing(image) as file:
                    page.render(scale).to_pil().convert("RGB").save(file, "JPEG", quality=95)
                page.close()
    except pdfium.PdfiumError as error:
        raise InputError(path, "this PDF is damaged, or needs a password") from error
    return images


def _scale(page: pdfium.PdfPage) -> float:
    """The resolution of the finest image that fills much of the page. A library's logo does not count."""
    scales = []
    for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        (left, bottom, right, top), (width, height) = image.get_bounds(), image.get_px_size()
        if (area := (right - left) * (top - bottom)) > page.get_width() * page.get_height() / 5:
            scales.append((width * height / area) ** 0.5)
    return float(max(scales, default=_USUAL_SCALE))
