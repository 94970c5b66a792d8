# shellcheck shell=bash
# Sourced by the checks that compile for other systems.

# need_targets FOLDER TARGET...: afterwards `cargo` can compile for each of them.
# Where rustup cannot download, conda-forge has a toolchain, which goes into FOLDER.
need_targets() {
    local folder=$1 version=1.94.0
    shift
    timeout 300 rustup target add "$@" && return
    local packages=("${@/#/rust-std-}")
    micromamba create --quiet --yes --prefix "$folder/rust" --channel conda-forge \
        rust=$version rust-src=$version "${packages[@]/%/=$version}"
    export PATH=$folder/rust/bin:$PATH
}

# need_packages PACKAGE...: installs those of Debian's that are missing.
need_packages() {
    dpkg --status "$@" &>/dev/null && return
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends "$@" >/dev/null
}
