name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_PROFILE_RELEASE_LTO: thin

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The binary needs the builder's glibc or newer, and this image's is older than Debian 12's.
          - os: ubuntu-latest
            container: ubuntu:22.04
            tool: cargo-deb
            command: cargo deb --no-build
            package: target/debian/*.deb
          - os: macos-latest
            tool: cargo-packager
            command: cargo packager --release --formats app,dmg
            package: target/release/*.dmg
          - os: windows-latest
            tool: cargo-packager
            command: cargo packager --release --formats nsis
            package: target/release/*-setup.exe
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - name: Give the container its tools
        if: matrix.container
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends build-essential ca-certificates curl dpkg-dev git
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      # Lessons and the host library are compiled in, so they must have the same bytes everywhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - name: Check that the tag is the package's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo install --locked ${{ matrix.tool }}
      - run: cargo build --release --locked
      - name: Run every lesson on this platform
        run: target/release/loopscope lessons check
      - run: ${{ matrix.command }}
      - name: Check the bundle's signature
        if: runner.os == 'macOS'
        run: codesign --verify --deep --strict target/release/Loopscope.app
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: ${{ matrix.package }}
          if-no-files-found: error

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
