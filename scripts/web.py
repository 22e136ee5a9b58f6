#!/usr/bin/env python3
"""Build the npm package, DIR/sumitaire-VERSION.tgz, and the page as a static site, DIR/site/.

python3 scripts/web.py DIR

It needs Rust, and Node with npm. It installs the rest itself.
"""

import argparse
import base64
import hashlib
import json
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from _environment import ROOT, run
from _toolchain import WASM, use_rust_for

SOURCE = ROOT / "rust" / "wasm"
PAGE = ROOT / "python" / "sumitaire" / "server" / "page"
BUILD = ROOT / "target" / "web"
WORKER = "offline.js"
HEAD = """\
  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' \
'wasm-unsafe-eval'; worker-src 'self' blob:; base-uri 'none'; form-action 'none'">
    <link rel="manifest" href="manifest.webmanifest">
    <link rel="apple-touch-icon" href="icon-192.png">
  </head>"""


def compile_module() -> None:
    """Write the WebAssembly module, its glue and the API's description in BUILD."""
    use_rust_for(WASM)
    target = ("--target", WASM, "--target-dir", BUILD)
    simd = ("--config", f'target.{WASM}.rustflags=["-Ctarget-feature=+simd128"]')
    run(
        "cargo",
        "build",
        "-q",
        "--locked",
        "-p",
        "sumitaire-wasm",
        "--profile",
        "web",
        *target,
        *simd,
    )
    module = BUILD / WASM / "web" / "sumitaire_wasm.wasm"
    tool = ("-p", "sumitaire-glue", "--features", "tool", "--target-dir", BUILD)
    run("cargo", "run", "-q", "--locked", *tool, "--", module, BUILD)


def write_package(folder: Path) -> None:
    shutil.copytree(SOURCE / "js", folder)
    shutil.copy(ROOT / "LICENSE", folder)
    manifest = json.loads((folder / "package.json").read_bytes())
    workspace = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["workspace"]
    manifest["version"] = workspace["package"]["version"]
    (folder / "package.json").write_text(json.dumps(manifest, indent=2))

    glue = (BUILD / "engine.js").read_text("utf-8")
    module = (BUILD / "engine.wasm.gz").read_bytes()
    paths = json.loads((BUILD / "openapi.json").read_bytes())["paths"]
    values = {
        "glueSource": glue,
        "methods": [path.removeprefix("/v1/") for path in paths],
        "packed": base64.b64encode(module).decode(),
    }
    lines = [f"export function glue() {{\n{glue}\nreturn wasm_bindgen;\n}}"]
    lines += [f"export const {name} = {json.dumps(value)};" for name, value in values.items()]
    (folder / "built.js").write_text("\n".join(lines), "utf-8")
    run("node", SOURCE / "types.mjs", BUILD / "openapi.json", folder / "index.d.ts")


def write_site(folder: Path, package: Path) -> None:
    shutil.copytree(SOURCE / "site", folder)
    shutil.copytree(PAGE, folder / "page")
    unused = shutil.ignore_patterns("node.js", "*.ts", "*.md", "*.json")
    shutil.copytree(package, folder / "sumitaire", ignore=unused)
    (folder / "engine.js").replace(folder / "page" / "engine.js")
    index = (folder / "page" / "index.html").replace(folder / "index.html")
    index.write_text(index.read_text("utf-8").replace("</head>", HEAD), "utf-8")

    files = sorted(path for path in folder.rglob("*") if path.is_file())
    release = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
    # Some hosts redirect index.html to its folder, and a browser refuses a stored redirect.
    names = [path.relative_to(folder).as_posix() for path in files if path.suffix]
    names = ["./" if name == "index.html" else name for name in names if name != WORKER]
    values = f"const RELEASE = {json.dumps(release)};\nconst FILES = {json.dumps(names)};\n"
    (folder / WORKER).write_text(values + (folder / WORKER).read_text("utf-8"), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", metavar="DIR", type=Path)
    out = parser.parse_args().folder.resolve()
    site = out / "site"
    if site.exists() and any(site.iterdir()) and not (site / "sumitaire" / "built.js").exists():
        sys.exit(f"error: {site} holds something other than this site; choose another folder")
    npm = shutil.which("npm") or sys.exit("error: building needs Node and npm: https://nodejs.org")
    out.mkdir(parents=True, exist_ok=True)
    if not (ROOT / "node_modules" / "json-schema-to-typescript").exists():
        run(npm, "ci", "--no-audit", "--no-fund", stdout=sys.stderr)
    compile_module()
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        package, built = Path(scratch, "package"), Path(scratch, "site")
        write_package(package)
        write_site(built, package)
        run(npm, "pack", "--silent", package, "--pack-destination", out)
        if site.exists():
            site.replace(Path(scratch, "old"))
        built.replace(site)
    print(site)


if __name__ == "__main__":
    main()
