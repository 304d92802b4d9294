PREFIX ?= /usr/local

BUILD_PACKAGES := pkg-config libargon2-dev libexif-dev libmicrohttpd-dev libsqlite3-dev libssl-dev libvips-dev \
	libqrencode-dev libxml2-dev libtimezonemap-data libvips-tools libjs-leaflet node-react node-react-dom wasi-libc esbuild \
	libclang-rt-dev-wasm32 libcurl4-openssl-dev libarchive-dev libpango1.0-dev fonts-noto-core fonts-wqy-microhei \
	binaryen brotli libpq-dev libproj-dev libgeos-dev libxlsxwriter-dev gdal-bin libmagics++-data ffmpeg poppler-utils
WEB := .build/share/trigpoint/web
BASE_MAP := .build/share/trigpoint/map/natural-earth.sqlite
OWN_LIBHEIF := .build/lib/trigpoint/libheif
CORE_WASM := .build/wasm/core.wasm
PYTHON := .build/python/bin
# Prefer Debian's Python: python3-venv is for it, and it is faster than a build without profile-guided optimisation.
SYSTEM_PYTHON ?= $(if $(wildcard /etc/debian_version),/usr/bin/python3,python3)
# Limits how many Swift tests run at once. Without a limit they starve each other and take longer.
export SWT_EXPERIMENTAL_MAXIMUM_PARALLELIZATION_WIDTH ?= 8
PYTEST := $(PYTHON)/pytest --numprocesses 3 --dist worksteal
OUTSIDE_CLIENTS := api exports layers ogc open311 tus_client upgrade upload_to_map
BIOME := .build/biome/bin/biome
SWIFT_SOURCES := Package.swift Sources Tests Examples/Upload/Package.swift Examples/Upload/Sources
SEAWEEDFS := .build/seaweedfs/bin/weed
QGIS := .build/qgis/bin/python
SEARCH_PYTHON := .build/python-search/bin
SIGLIP := .build/siglip
MODELS := .build/models
# The test corpus, where it is present, holds the face model's bytes.
FETCH_MODELS := models fetch --models $(MODELS) --from ../shared/corpus/vision
PYTHON_SOURCES := tools Tests/Browser Tests/Package Tests/QGIS Tests/Search
# Tests make their own HEIC and AVIF files. After Debian 12, the encoders are packages of their own.
HEIF_ENCODERS = $(shell grep -qsx VERSION_CODENAME=bookworm /etc/os-release || echo libheif-plugin-x265 libheif-plugin-aomenc)
STRICT := -Xswiftc -warnings-as-errors

.PHONY: run help build web test test-quick test-cluster test-package soak soak-short lint format bench screenshots \
	install package clean packages debug-build services test-tools browsers test-web api-types text-types \
	libheif update-libheif test-qgis bench-ten-million models test-models test-search

run: build ## Serve on 127.0.0.1:8080 from ./data
	@.build/release/trigpoint $(FETCH_MODELS) || echo "Going on without the models. Try again with make models."
	exec .build/release/trigpoint serve

models: build ## Get the models that hide faces and read writing; SEARCH=1 adds the 815 MB for searching by picture
	.build/release/trigpoint $(FETCH_MODELS) $(if $(SEARCH),--search)

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: libheif web ## Make a release build at .build/release/trigpoint
	swift build --configuration release --product trigpoint --static-swift-stdlib
	ln -sfn "$(CURDIR)/$(MODELS)" .build/release/models

web: packages $(CORE_WASM) $(BASE_MAP) ## Bundle the TypeScript, styles, catalogues and WebAssembly, and prepare the map
	scripts/bundle-web $(WEB) $(CORE_WASM)
	ln -sfn "$(CURDIR)/locales" $(dir $(WEB))locales

test: debug-build test-tools test-models browsers test-web ## Run the Swift, TypeScript and Python tests, including those in browsers
	swift test --skip-build
	$(PYTEST)

test-quick: debug-build test-tools test-models test-web ## Run the tests that need no browser
	swift test --skip-build
	$(PYTEST) -m "not browser"

test-web: ## Run the unit tests of the TypeScript
	scripts/need-packages esbuild nodejs
	scripts/test-web

api-types: debug-build $(PYTHON)/pytest ## Generate web/shared/api-types.ts from openapi.json
	$(PYTHON)/python -m tools.api_types

text-types: $(PYTHON)/pytest ## Generate web/shared/text-types.ts from locales/en.json
	$(PYTHON)/python -m tools.text_types

test-cluster: debug-build services test-tools test-models browsers ## Run the server's tests on PostgreSQL and S3
	$(PYTHON)/python -m tools.cluster \
		swift test --skip-build --filter TrigpointServerTests --filter TrigpointKitTests
	$(PYTHON)/python -m tools.cluster $(PYTEST) $(OUTSIDE_CLIENTS:%=Tests/Browser/test_%.py)

test-package: $(PYTHON)/pytest ## Install the last commit from a clone, and as a package on a bare Debian 12 and 13; needs root
	scripts/need-packages debootstrap systemd-container git
	$(PYTHON)/pytest Tests/Package

test-qgis: debug-build $(PYTHON)/pytest $(QGIS) ## Read a project in the real QGIS, from conda-forge
	$(PYTHON)/pytest Tests/QGIS

test-search: debug-build $(PYTHON)/pytest browsers $(SIGLIP)/spiece.model ## Test search by picture; downloads its 815 MB model
	.build/debug/trigpoint $(FETCH_MODELS) --search
	$(PYTHON)/pytest Tests/Search

soak: build services ## Send reports while servers, PostgreSQL, S3 and the disk fail
	$(PYTHON)/python -m tools.soak .build/release/trigpoint

soak-short: debug-build services ## Run a short soak with the debug build, as CI does
	$(PYTHON)/python -m tools.soak .build/debug/trigpoint --short

lint: debug-build $(PYTHON)/pytest $(BIOME) ## Check style and types
	scripts/need-packages node-typescript
	scripts/check-layers
	swift format lint --strict --parallel --recursive $(SWIFT_SOURCES)
	$(BIOME) check --error-on-warnings
	tsc --strict --project web
	$(PYTHON)/python -m tools.api_types --check
	$(PYTHON)/python -m tools.text_types --check
	$(PYTHON)/ruff check $(PYTHON_SOURCES)
	$(PYTHON)/ruff format --check $(PYTHON_SOURCES)
	$(PYTHON)/mypy

format: $(PYTHON)/pytest $(BIOME) ## Format the Swift, TypeScript and Python sources
	swift format --in-place --parallel --recursive $(SWIFT_SOURCES)
	$(BIOME) check --write
	$(PYTHON)/ruff format $(PYTHON_SOURCES)

bench: build $(PYTHON)/pytest ## Measure against the speed and memory targets; PHOTOS=folder chooses the photos
	.build/release/trigpoint $(FETCH_MODELS) --search
	scripts/need-packages chromium postgresql-postgis wrk
	$(PYTHON)/python -m tools.bench $(PHOTOS)

bench-ten-million: build $(PYTHON)/pytest ## Time maps, lists and the feed at ten million reports; needs 50 GB of disk
	$(PYTHON)/python -m tools.bench --only ten-million $(PHOTOS)

screenshots: debug-build $(PYTHON)/pytest ## Take the pictures in docs/images from the sample projects
	scripts/need-packages chromium mapserver-bin mapcache-cgi
	$(PYTHON)/python -m tools.screenshots .build/debug/trigpoint

install: update-libheif build ## Install below PREFIX
	scripts/install .build/release/trigpoint $(WEB) $(OWN_LIBHEIF) $(DESTDIR)$(PREFIX)

package: update-libheif build ## Build a .deb in dist/
	scripts/need-packages dpkg-dev
	scripts/build-deb .build/release/trigpoint $(WEB) $(OWN_LIBHEIF) dist

update-libheif: libheif ## On Debian 12, rebuild Trigpoint's copy of libheif if Debian has published a fix
	@scripts/build-libheif $(OWN_LIBHEIF) --update

clean: ## Delete .build
	rm -rf .build

packages:
	@scripts/need-packages $(BUILD_PACKAGES)

libheif: packages
	@scripts/build-libheif $(OWN_LIBHEIF)

$(CORE_WASM): $(wildcard Sources/Shared/TrigpointCore/*/*.swift Sources/Shared/TrigpointBridge/*.swift) scripts/build-core-wasm | packages
	scripts/build-core-wasm $@

$(BASE_MAP): scripts/build-base-map | packages
	scripts/build-base-map $@

debug-build: libheif web ## Make a debug build with the tests, treating warnings as errors
	swift build --build-tests $(STRICT)

$(PYTHON)/pytest: requirements.txt
	scripts/need-packages python3-venv
	$(SYSTEM_PYTHON) -m venv .build/python
	$(PYTHON)/pip install --quiet --requirement requirements.txt
	touch $@

$(SEARCH_PYTHON)/hf: requirements-search.txt
	scripts/need-packages python3-venv
	$(SYSTEM_PYTHON) -m venv .build/python-search
	$(SEARCH_PYTHON)/pip install --quiet --no-compile --requirement requirements-search.txt
	touch $@

# What the reference implementation needs besides the weights, which it shares with Trigpoint.
$(SIGLIP)/spiece.model: | $(SEARCH_PYTHON)/hf
	$(SEARCH_PYTHON)/hf download --quiet --local-dir $(SIGLIP) --revision 7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed \
		google/siglip-base-patch16-224 config.json preprocessor_config.json tokenizer_config.json spiece.model

test-tools: $(PYTHON)/pytest
	scripts/need-packages curl openssl zip unzip zbar-tools gpsbabel git binutils strace \
		libreoffice-calc-nogui mapserver-bin mapcache-cgi $(HEIF_ENCODERS)

test-models: debug-build
	@.build/debug/trigpoint $(FETCH_MODELS) || echo "The tests that need models will be skipped."

browsers:
	scripts/need-packages chromium chromium-headless-shell webkit2gtk-driver xvfb xauth

services: $(PYTHON)/pytest $(SEAWEEDFS)
	scripts/need-packages postgresql curl

$(BIOME):
	scripts/need-conda .build/biome biome=2.4

$(SEAWEEDFS):
	scripts/need-conda .build/seaweedfs seaweedfs=4.18

$(QGIS):
	scripts/need-conda .build/qgis qgis=3.44
