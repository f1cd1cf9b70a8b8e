# shellcheck shell=bash
# What the scripts for hosts share. Each prints the hash of `phalanx run --units 1000` last.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
source .ci/common.sh

# Where these scripts keep what they install and build.
HOSTS=$PWD/target/hosts
mkdir -p "$HOSTS"

# Prints a host's hash, and fails unless the command has the same.
conclude() {
    local ours=${1//[$'\r\n']/} wanted
    cargo build --quiet --workspace
    wanted=$(target/debug/phalanx run --units 1000 --json | hash_in)
    if [[ $ours != "$wanted" ]]; then
        echo "The command's hash is $wanted, and this host's is '$ours'." >&2
        return 1
    fi
    echo "$ours"
}

# Unpacks Godot from Debian's unstable suite, unless `godot` is on the path. Nothing is installed into
# the system, so it runs on that tree's own loader and libraries.
need_godot() {
    command -v godot >/dev/null && return
    local root=$HOSTS/godot-engine package
    if [[ ! -x $root/bin/godot ]]; then
        need_packages debian-archive-keyring
        mkdir -p "$root"/{bin,tree,lists/partial,cache/archives/partial}
        : >"$root/status"
        echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian unstable main" \
            >"$root/sources.list"
        local apt=(apt-get -qq -o "Dir::Etc::SourceList=$root/sources.list" -o Dir::Etc::SourceParts=/nonexistent
            -o "Dir::State::Lists=$root/lists" -o "Dir::State::status=$root/status" -o "Dir::Cache=$root/cache"
            -o Debug::NoLocking=1 -o APT::Update::Post-Invoke::=true)
        "${apt[@]}" update
        "${apt[@]}" install --yes --download-only --no-install-recommends godot libvulkan1
        for package in "$root"/cache/archives/*.deb; do
            dpkg-deb -x "$package" "$root/tree"
        done
        local libraries=$root/tree/usr/lib/x86_64-linux-gnu
        printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "$libraries/ld-linux-x86-64.so.2" \
            "$libraries:$libraries/pulseaudio" "$(find "$root/tree" -type f -name godot -perm -u+x | head -1)" >"$root/bin/godot"
        chmod +x "$root/bin/godot"
    fi
    PATH=$root/bin:$PATH
}
