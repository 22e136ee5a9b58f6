# Builds everything that a release holds, tries each wheel, and keeps the files as artifacts.
# It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux-wheels:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: python3 scripts/wheels.py dist
      - uses: actions/upload-artifact@v7
        with: { name: python-linux, path: dist }

  other-wheels:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: universal2-apple-darwin }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - uses: PyO3/maturin-action@v1
        with: { target: "${{ matrix.target }}", args: --release --strip --locked --out dist }
      - uses: actions/upload-artifact@v7
        with: { name: "python-${{ matrix.os }}", path: dist }

  try-wheels-and-build-c:
    needs: [linux-wheels, other-wheels]
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - uses: actions/download-artifact@v8
        with: { pattern: python-*, path: dist, merge-multiple: true }
      - run: pip download --no-index --no-deps --only-binary sumitaire --find-links dist --dest chosen sumitaire
      - run: pip install chosen/*.whl && sumitaire solve calculation --deal 7
        shell: bash
      - run: cargo build --release --locked -p sumitaire-c
      - if: runner.os == 'macOS'
        run: otool -D target/release/libsumitaire.dylib | grep -x @rpath/libsumitaire.dylib
      - uses: actions/upload-artifact@v7
        with:
          name: c-${{ matrix.os }}
          path: |
            rust/c/include/sumitaire.h
            target/release/libsumitaire.*
            target/release/sumitaire.*
            !target/release/*.d

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - run: python3 scripts/web.py dist
      - uses: actions/upload-artifact@v7
        with: { name: web, path: dist }
