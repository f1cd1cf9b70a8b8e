# shellcheck shell=bash
# What the CI scripts share. Source it from the repository's root.

# The acceptance cases and a copy of the game's data are kept beside the repository, not in it.
SHARED=$(dirname "$PWD")/shared
if [[ -z ${PHALANX_GENERALS_INI:-} && -d $SHARED/corpus/zero-hour ]]; then
    export PHALANX_GENERALS_INI=$SHARED/corpus/zero-hour
fi
if [[ -z ${PHALANX_GENERALS_MAPS:-} && -d $SHARED/corpus/maps ]]; then
    export PHALANX_GENERALS_MAPS=$SHARED/corpus/maps
fi

# Installs those of the Debian packages that are missing.
need_packages() {
    local missing=() as_root=() package
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs Python packages into a virtual environment, and puts that on the path.
need_python_packages() {
    local venv=$PWD/target/venv
    [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH=$venv/bin:$PATH
}

# For a step that must compile everything again, and runs too little for speed to matter.
quick_builds() {
    export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
}

# Installs packages from conda-forge into the folder that is named first.
need_conda_packages() {
    local prefix=$1
    shift
    [[ ! -f $prefix/.installed ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This step needs micromamba, to install $*." >&2
        return 1
    fi
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@"
    touch "$prefix/.installed"
}

# The hash of a report of the command in JSON.
hash_in() {
    python3 -c 'import json, sys; print(json.load(sys.stdin)["hash"])'
}
