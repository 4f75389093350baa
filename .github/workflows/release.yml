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
  shared:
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
      - run: cargo xtask dist shared
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: crates/assets/page
      - run: tar -czf dist/site.tar.gz -C dist site && mv dist/crates/* dist
      - uses: actions/upload-artifact@v4
        with:
          name: release-shared
          path: dist/*.*

  command:
    needs: shared
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    env:
      ASKPANEL_PAGE_DIR: ${{ github.workspace }}/crates/assets/page
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: dtolnay/rust-toolchain@stable
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          # Failing here, it cannot fall back to glibc.
          rustup target add "$(uname -m)-unknown-linux-musl"
      - uses: actions/download-artifact@v5
        with:
          name: page
          path: crates/assets/page
      - run: cargo xtask dist command
      - name: See that it runs
        run: dist/bin/askpanel render examples/approval.json --out target/approval.html
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.runner }}
          path: dist/*.*

  draft:
    needs: command
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum -- *.* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --repo "$GITHUB_REPOSITORY" -- *
        env:
          GH_TOKEN: ${{ github.token }}
