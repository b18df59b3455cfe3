name: Bundles

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, since a bundle needs its build machine's glibc or newer.
          - os: ubuntu-22.04
            commands: dist/pcaview/pcaview
            windowed: dist/pcaview/pcaview
          - os: windows-latest
            commands: dist/pcaview/pcaview-console.exe
            windowed: dist/pcaview/pcaview.exe
          - os: macos-latest
            commands: dist/pcaview.app/Contents/MacOS/pcaview
            windowed: dist/pcaview.app/Contents/MacOS/pcaview
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends libgl1 libegl1 libglib2.0-0 libdbus-1-3 \
            libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 \
            libxcb-shape0 fonts-dejavu-core
      - name: Build
        run: python packaging/build.py
      - name: Try the commands
        run: python packaging/smoke.py ${{ matrix.commands }}
      - name: Try a child process of the windowed program
        run: |
          ${{ matrix.windowed }} plot penguins --view compare -o compare.svg
          grep -q t-SNE compare.svg
      - uses: actions/upload-artifact@v5
        with:
          name: pcaview-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
            dist/*.deb
          if-no-files-found: error
