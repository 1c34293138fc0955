name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.editor }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, editor: code-server, node: 24 }
          - { os: ubuntu-latest, editor: desktop, node: 20, display: xvfb-run -a }
          - { os: macos-latest, editor: desktop, node: 20 }
          - { os: windows-latest, editor: desktop, node: 20 }
    env:
      TEST_EDITOR: ${{ matrix.editor }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: ${{ matrix.display }} npm test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results-${{ matrix.editor }}-${{ matrix.os }}
          path: test-results
          if-no-files-found: ignore

  package:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Check that the tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci
      # The README's links and images are rewritten to point into this repository.
      - run: npm pkg set repository.url="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - run: npx vsce package
      - uses: actions/upload-artifact@v4
        with:
          name: vsix
          path: '*.vsix'
          if-no-files-found: error

  # One job for each registry, so that a failed one can be run again alone.
  publish:
    name: Publish to ${{ matrix.registry }}
    needs: package
    runs-on: ubuntu-latest
    # Each registry trades the job's identity for a token that lasts minutes, so no secret is stored.
    permissions:
      id-token: write
    strategy:
      fail-fast: false
      matrix:
        registry: [Marketplace, Open VSX]
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          name: vsix
      - if: matrix.registry == 'Marketplace'
        run: npx --yes @vscode/vsce@4.1.1 publish --oidc --packagePath ./*.vsix
      - if: matrix.registry == 'Open VSX'
        run: npx --yes ovsx@1.4.0 publish --trusted-publishing --packagePath ./*.vsix
