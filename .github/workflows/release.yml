# Builds a release from a tag such as v0.1.0, and leaves it as a draft. docs/building.md has the steps around it.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Check that the tag names this version
        run: |
          test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
          grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Tell cargo binstall where the archives are
        run: sed -i "/^license/a repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\"" crates/cli/Cargo.toml
      - run: cargo xtask dist all
      - run: tar -czf dist/site.tar.gz -C dist site && mv dist/crates/* dist
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/*.*

  # These programs cannot be run where they are built.
  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-gnu }
          - { runner: windows-11-arm, target: aarch64-pc-windows-gnullvm }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
      - run: tar -xzf askpanel-v*-${{ matrix.target }}.tar.gz
      - run: ./askpanel render examples/approval.json --out approval.html

  draft:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - run: sha256sum -- *.* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --repo "$GITHUB_REPOSITORY" -- *
        env:
          GH_TOKEN: ${{ github.token }}
