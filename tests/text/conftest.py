import io
import json
import zipfile

import pytest

from markos.text.reading import read, read_bytes


def _encoded(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content, indent=1)).encode()


@pytest.fixture
def text_of():
    """Reads a string, bytes or a value for JSON as a file of some name."""
    return lambda content, name="a.txt", **how: read_bytes(_encoded(content), name, **how)


@pytest.fixture
def zip_of():
    def pack(files):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, content in files.items():
                archive.writestr(path, _encoded(content))
        return data.getvalue()

    return pack


@pytest.fixture(params=["folder", "nested folder", "zip", "nested zip", "zip in a folder"])
def read_archive(request, tmp_path, zip_of):
    """Reads some files in each of the ways that people keep a download."""

    def paragraphs(files, **how):
        if request.param.startswith("nested"):
            files = {f"My download/{path}": content for path, content in files.items()}
        if "zip" in request.param:
            files = {"download.zip": zip_of(files)}
        for path, content in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(_encoded(content))
        texts = read(tmp_path / "download.zip" if request.param.endswith("zip") else tmp_path, **how)
        return [paragraph for text in texts for paragraph in text.paragraphs]

    return paragraphs
