name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install git, without which the checkout is no repository
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - name: Gather the downloads
        run: |
          mkdir downloads
          cp build/windows/cvarc-*.zip build/static/cvarc-*.tar.gz build/release/cvarc*.deb downloads
          cp build/vscode/*.vsix downloads
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: downloads
          if-no-files-found: error

  msvc:
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - name: Build
        run: |
          cmake -S . -B build/msvc -DCMAKE_BUILD_TYPE=Release -DCVARC_BUILD_EXAMPLES=ON -DCVARC_INSTALL=OFF \
            -DCMAKE_TOOLCHAIN_FILE="$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" \
            -DVCPKG_TARGET_TRIPLET=x64-windows-static -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded
          cmake --build build/msvc --config Release --parallel
      - name: Run the example game
        run: |
          build/msvc/Release/cvarc.exe bake profiles/demo -o build/blobs
          build/msvc/runtime/examples/Release/example_game.exe build/blobs/Android.cvb
      - name: Test the command
        working-directory: tests
        env:
          CVARC: ${{ github.workspace }}/build/msvc/Release/cvarc.exe
          PYTHONUTF8: "1"
        run: python -B run_tests.py cli/test_*.py

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: brew install inih libyaml cjson cmocka icu4c ninja fish mandoc
      - name: Build
        run: |
          cmake --preset dev -DCVARC_STRICT=OFF -DICU_ROOT="$(brew --prefix icu4c)"
          cmake --build --preset dev --parallel
      - run: ctest --preset dev --parallel 3

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, msvc, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: downloads
          path: downloads
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" downloads/* --verify-tag --notes-file CHANGELOG.md
