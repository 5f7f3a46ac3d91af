name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [22]
        include:
          - os: ubuntu-latest
            node: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      # The editor's tests open a desktop VS Code, which needs a display.
      - if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum .ci/run
      # The other checks read only the source, so one system is enough for them.
      - if: runner.os != 'Linux'
        run: npm test
