name: Build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu that Qt supports, so that its build runs on the newer ones.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check, build and try
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Test, build and try
        if: runner.os != 'Linux'
        shell: bash
        run: |
          python run.py test
          python run.py package
          python packaging/try_build.py
      - uses: actions/upload-artifact@v4
        with:
          name: roundkeeper-${{ runner.os }}
          path: dist/roundkeeper-*
