name: CI

on:
  pull_request:
  # The release workflow calls this one at every push to main.
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu ships Chromium only as a snap.
    container: node:20-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # In a container the checkout belongs to another user, and git would refuse to read it.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # Node 20 comes with npm 10, which cannot install Vite 8.
      - run: npm install --global npm@11
      - run: .ci/run
