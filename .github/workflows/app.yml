name: Test and build the app

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install the system's libraries
        run: |
          sudo apt-get update
          sudo apt-get install -y libgl1 libglib2.0-0 libegl1 libegl-mesa0 libgl1-mesa-dri
          sudo apt-get install -y wine wine64 gcc-mingw-w64-x86-64-win32
      - run: .ci/run

  build:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # The Linux app runs only on systems that are as new as the one that built it.
          - { os: ubuntu-24.04, container: "ubuntu:22.04" }
          - { os: windows-2022 }
          - { os: macos-15 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - name: Install the container's tools
        if: matrix.container
        run: apt-get update && apt-get install -y binutils ca-certificates git unzip zip
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Build the app, and run the smoke test on it
        run: uv run --no-project --managed-python --python 3.12 --with uv python scripts/release/build_app.py
        env:
          UV_CONSTRAINT: constraints.txt
      - uses: actions/upload-artifact@v4
        with:
          name: app-${{ matrix.os }}
          path: dist/pig-scorer-*.zip
          if-no-files-found: error

  attach:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Attach the apps to the release
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload "$TAG" ./*.zip --repo "$GITHUB_REPOSITORY" --clobber
