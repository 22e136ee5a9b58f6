"""The C library and the npm package, as their users get them."""

import ctypes
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def c_folder():
    """The folder that holds libsumitaire. It is built from what `cargo test` has compiled."""
    build = "cargo build -q --profile test --workspace --exclude sumitaire-python --lib"
    subprocess.run(build.split(), cwd=ROOT, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug"


@pytest.fixture(scope="session")
def c_call(c_folder):
    name = {"win32": "sumitaire.dll", "darwin": "libsumitaire.dylib"}.get(sys.platform)
    library = ctypes.CDLL(str(c_folder / (name or "libsumitaire.so")))
    library.sumitaire_call.argtypes = [ctypes.c_char_p]
    library.sumitaire_call.restype = ctypes.c_void_p
    library.sumitaire_free.argtypes = [ctypes.c_void_p]

    def call(request):
        answer = library.sumitaire_call(request)
        text = ctypes.string_at(answer)
        library.sumitaire_free(answer)
        return json.loads(text) if text else None

    return call


@pytest.fixture(scope="session")
def project(web, tmp_path_factory):
    """A JavaScript project that has installed the package, with the scripts in `js/`."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copytree(Path(__file__).with_name("js"), folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"private": true, "type": "module"}')
    (package,) = web.glob("sumitaire-*.tgz")
    install = [shutil.which("npm"), "install", "--offline", "--no-audit", "--no-fund", package]
    subprocess.run(install, cwd=folder, check=True, capture_output=True)
    return folder
