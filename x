#!/usr/bin/env bash
# Installs what building pycc needs on Debian or Ubuntu, if anything is missing, then does a job.
set -euo pipefail

usage() {
    cat <<'END'
usage: ./x COMMAND [ARGS...]

  pycc ARGS...   build the compiler and run it
  test [NAME]    run the tests, or those whose names contain NAME
  memcheck       run the corpus and some random programs under Valgrind
  random [ARGS]  compare 20,000 fresh random programs with CPython, passing ARGS to tests/fuzz/run.py
  fuzz NAME      fuzz the runtime's parsers of `formats`, `numbers` or `json`; needs nightly Rust
  bench [NAME]   run the benchmarks
  compare [ARGS] time the workloads beside other compilers, and update docs/performance.md
  lint           check formatting, clippy, ruff and mypy
  wheel [ARGS]   make a wheel of pycc in target/wheels, passing ARGS to `maturin build`
  install        put `pycc` in ~/.cargo/bin
  setup          only install LLVM 22, a linker, Python and Rust
END
}

readonly LLVM=22
readonly OLDEST_RUST=1.95
readonly PYTHON_TOOLS=(
    ruff==0.17.8 mypy==2.5.0
    maturin==1.17.3
    # The build backend's dependencies, and what its tests drive it with.
    packaging==26.4 pathspec==1.1.1 wheel==0.48.0
    build==1.6.1 pip==26.3.1 setuptools==84.2.1 hatchling==1.33.0 flit_core==4.2.0 auditwheel==6.8.2
    # What a mixed executable can use.
    numpy==2.4.6
    # What compiled code must travel on.
    cloudpickle==3.1.3 distributed==2026.11.0
)
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
tools=$root/target/python-tools
export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get --yes --quiet --no-install-recommends "$@" >&2
}

is_installed() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# For releases whose own archive has no LLVM of this version.
add_llvm_repository() {
    local release key=/etc/apt/keyrings/llvm.asc
    release=$(. /etc/os-release && echo "${UBUNTU_CODENAME:-$VERSION_CODENAME}")
    apt_get install ca-certificates curl
    as_root mkdir -p /etc/apt/keyrings
    as_root curl --fail --silent --show-error --output "$key" https://apt.llvm.org/llvm-snapshot.gpg.key
    echo "deb [signed-by=$key] https://apt.llvm.org/$release/ llvm-toolchain-$release-$LLVM main" |
        as_root tee "/etc/apt/sources.list.d/llvm-$LLVM.list" >/dev/null
    apt_get update
}

install_packages() {
    local package missing=()
    if ! command -v dpkg-query >/dev/null; then
        echo "note: this is not Debian or Ubuntu; install LLVM $LLVM's static libraries and g++ yourself" >&2
        return
    fi
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    # One unreachable third-party source fails the update, yet the rest of it is good.
    apt_get update || true
    apt-cache show "llvm-$LLVM-dev" &>/dev/null || add_llvm_repository
    apt_get install "${missing[@]}"
}

has_recent_rust() {
    local version
    version=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) || return
    printf '%s\n' "$OLDEST_RUST" "$version" | sort --version-sort --check=quiet
}

install_rust() {
    has_recent_rust && return
    if command -v rustup >/dev/null; then
        rustup toolchain install stable >&2
        export RUSTUP_TOOLCHAIN=stable
    else
        install_packages ca-certificates curl
        curl --proto =https --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y >&2
        hash -r
    fi
}

setup() {
    local packages=("llvm-$LLVM-dev" "libpolly-$LLVM-dev" libzstd-dev zlib1g-dev libxml2-dev g++)
    command -v python3 >/dev/null || packages+=(python3)
    install_packages "${packages[@]}"
    install_rust
}

# One optimised build serves every job: the tests compile hundreds of programs with it.
cargo_release() {
    cargo "$1" --release --locked --manifest-path "$root/Cargo.toml" "${@:2}"
}

# The library's public modules would hide the real ones from mypy, so it reads a copy with those in a package.
type_check_library() (
    local view=target/library-view
    rm -rf "$view"
    mkdir -p "$view/public"
    cp -r pyrt/lib/_* "$view"
    cp -r pyrt/lib/[!_]* "$view/public"
    cd "$view"
    "$1" --config-file "$root/pyrt/mypy.ini" .
)

install_python_tools() {
    [[ -e $(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]] || install_packages python3-dev
    if [[ $(cat "$tools/versions" 2>/dev/null) != "${PYTHON_TOOLS[*]}" ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
        python3 -m venv --clear "$tools"
        "$tools/bin/pip" install --quiet --disable-pip-version-check "${PYTHON_TOOLS[@]}"
        echo "${PYTHON_TOOLS[*]}" >"$tools/versions"
    fi
}

lint() {
    cd "$root"
    cargo fmt --all --check
    "$tools/bin/ruff" format --check
    "$tools/bin/ruff" check
    "$tools/bin/mypy"
    type_check_library "$tools/bin/mypy"
    cargo clippy --release --locked --workspace --all-targets -- -D warnings
}

memcheck() {
    install_packages valgrind
    cd "$root"
    PYCC_TEST_MEMCHECK=1 PYCC_RELEASE_ALL=1 cargo_release test --test corpus -- "$@"
    (($#)) || python3 tests/fuzz/run.py --valgrind --first 0 --count 200
}

random_programs() {
    cd "$root"
    cargo_release build
    python3 tests/fuzz/run.py "$@"
}

fuzz() {
    command -v cargo-fuzz >/dev/null || cargo install --locked cargo-fuzz
    cd "$root"
    # The runtime then takes every block from the C allocator, where the sanitizer can watch it.
    PYCC_COUNT_ALLOCATIONS=1 cargo +nightly fuzz run --fuzz-dir tests/fuzz/parsers --target-dir target/fuzz \
        "$1" -- -max_len=100 "${@:2}"
}

compare() {
    cd "$root"
    cargo_release build
    python3 benches/peers.py install
    python3 benches/peers.py run benches/workloads --pycc target/release/pycc --json target/peers.json "$@"
    python3 benches/publish.py target/peers.json
}

# manylinux does not promise two libraries that LLVM needs. A folder with only their archives links them in.
wheel() {
    local library archives=$root/target/archives
    install_packages libffi-dev
    mkdir -p "$archives"
    for library in libffi.a libzstd.a; do
        ln -sf "$(cc -print-file-name=$library)" "$archives"
    done
    cd "$root"
    "$tools/bin/maturin" build --release --auditwheel check "$@" -- -L "native=$archives"
}

case ${1-} in
pycc | memcheck | random | fuzz | bench | compare | install | setup) setup ;;
test | lint | wheel) setup; install_python_tools ;;
-h | --help | help) usage && exit ;;
*) usage >&2 && exit 2 ;;
esac

case $1 in
pycc) cargo_release run -- "${@:2}" ;;
test) cargo_release test --workspace --no-fail-fast -- "${@:2}" ;;
bench) cargo bench --locked --manifest-path "$root/Cargo.toml" --bench speed -- "${@:2}" ;;
memcheck) memcheck "${@:2}" ;;
random) random_programs "${@:2}" ;;
fuzz) fuzz "${@:2}" ;;
compare) compare "${@:2}" ;;
lint) lint ;;
wheel) wheel "${@:2}" ;;
install) cargo install --locked --path "$root" ;;
esac
