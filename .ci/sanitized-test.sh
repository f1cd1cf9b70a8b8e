# shellcheck shell=bash
# Runs tests under a sanitizer. Source it from the repository's root, after `common.sh`.

# Takes `address` or `thread`, and then the arguments of `cargo test`. Fails if no test has run.
sanitized_test() (
    local sanitizer=$1 options=()
    shift
    quick_builds

    # ThreadSanitizer reports false races unless the standard library is built with it, from source.
    [[ $sanitizer != thread ]] || options+=(-Zbuild-std)
    if [[ $sanitizer == thread ]] ||
        ! compgen -G "$(rustc --print target-libdir)/*_rt.asan.a" >/dev/null; then
        local toolchain=$PWD/target/conda/sanitizers
        need_conda_packages "$toolchain" rust=1.95 rust-src=1.95
        PATH=$toolchain/bin:$PATH
    fi

    export RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=$sanitizer CARGO_TARGET_DIR=target/$sanitizer
    export TSAN_OPTIONS=halt_on_error=1
    local log=$CARGO_TARGET_DIR/tests.log
    mkdir -p "$CARGO_TARGET_DIR"
    # Naming the target keeps the sanitizer out of build scripts and macros.
    cargo test --target "$(rustc --print host-tuple)" "${options[@]}" "$@" | tee "$log"
    if ! grep -Eq '^test result: ok\. [1-9][0-9]* passed' "$log"; then
        echo "No test ran under the $sanitizer sanitizer." >&2
        return 1
    fi
)
