# Shared by .ci/run and .ci/full.

step() { printf '\n== %s\n' "$*"; }

install_tools() {
    if ! uv --version >/dev/null 2>&1; then
        python3 -m venv build/uv
        build/uv/bin/pip install --quiet uv
        PATH="$PWD/build/uv/bin:$PATH"
    fi
}

# What the service's tests run beside it.
install_service_tools() {
    local missing=() need
    for need in nginx:nginx-light curl:curl h2load:nghttp2-client openssl:openssl systemd-analyze:systemd npm:npm; do
        PATH="$PATH:/usr/sbin" command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
    done
    if ((${#missing[@]})); then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
    fi
    PATH="$PATH:$PWD/build/grpcurl/bin"
    command -v grpcurl >/dev/null || micromamba create --yes --quiet --prefix "$PWD/build/grpcurl" -c conda-forge grpcurl
    (cd examples/node && npm install --silent --no-audit --no-fund)
    (cd examples/typescript && npm install --silent --no-audit --no-fund)
    (cd tests/server/outside && npm install --silent --no-audit --no-fund)
}

# The web page's linter and type checker, and the browser and axe-core for its tests.
install_page_tools() {
    if ! command -v chromium >/dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-dejavu-core
    fi
    npm install --silent --no-audit --no-fund
}

# A second browser and its driver, and what makes network namespaces.
install_firefox() {
    if ! command -v firefox-esr >/dev/null || ! command -v ip >/dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends firefox-esr iproute2
    fi
    PATH="$PATH:$PWD/build/geckodriver/bin"
    command -v geckodriver >/dev/null ||
        micromamba create --yes --quiet --prefix "$PWD/build/geckodriver" -c conda-forge geckodriver
}

# Builds examples/oh_hell against the damask-ai in the environment $1, and installs it there.
install_plugin() {
    uv pip install --quiet --python "$1" --group plugin
    uv pip install --quiet --python "$1" --no-build-isolation --no-deps --reinstall examples/oh_hell
}

# Copies the sources, and nothing that was built, to the new folder $1.
copy_tree() {
    mkdir "$1"
    git ls-files --cached --others --exclude-standard -z | xargs -0 cp --parents -t "$1"
}

# Builds a copy of the tree with DAMASK_AI_BUILD=$1, so that this one keeps its fast modules, and
# passes the other arguments to pytest there.
test_on_build() {
    local build=$1 scratch run=()
    shift
    scratch=$(mktemp -d)
    copy_tree "$scratch/project"
    [[ -d ../shared ]] && ln -s "$(realpath ../shared)" "$scratch/shared"
    (
        cd "$scratch/project"
        unset VIRTUAL_ENV
        export DAMASK_AI_BUILD=$build
        uv sync --quiet
        if [[ $build == sanitized ]]; then
            export LD_PRELOAD="$(cc -print-file-name=libasan.so) $(c++ -print-file-name=libstdc++.so)"
            export ASAN_OPTIONS=detect_leaks=0
        elif [[ $build == threads ]]; then
            # ThreadSanitizer cannot map its shadow memory if addresses are randomised widely.
            run=(setarch -R env "LD_PRELOAD=$(cc -print-file-name=libtsan.so)" TSAN_OPTIONS=halt_on_error=1)
        else
            CFLAGS="-O1 -DDAMASK_AI_CHECKED=1 -fsanitize=undefined -fno-sanitize-recover=all" install_plugin .venv
        fi
        "${run[@]}" .venv/bin/python -c 'from damask_ai.fastcore.state import IS_CHECKED_BUILD; assert IS_CHECKED_BUILD'
        # A sanitizer ends the process, so what it says must not be captured.
        "${run[@]}" .venv/bin/python -m pytest --quiet --capture=sys "$@"
    )
    rm -rf "$scratch"
}
