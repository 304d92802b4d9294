PREFIX ?= /usr/local

BUILD_PACKAGES := pkg-config libargon2-dev libexif-dev libmicrohttpd-dev libsqlite3-dev libssl-dev libvips-dev \
	libqrencode-dev libxml2-dev libtimezonemap-data libvips-tools libjs-leaflet node-react node-react-dom wasi-libc esbuild \
	libclang-rt-14-dev-wasm32 libcurl4-openssl-dev libarchive-dev libpango1.0-dev fonts-noto-core fonts-wqy-microhei \
	brotli
WEB := .build/share/trigpoint/web
CORE_WASM := .build/wasm/core.wasm
PYTHON := .build/python/bin
BIOME := .build/biome/bin/biome
SWIFT_SOURCES := Package.swift Sources Tests Examples/Upload/Package.swift Examples/Upload/Sources
PYTHON_SOURCES := bench Tests/Browser
STRICT := -Xswiftc -warnings-as-errors

.PHONY: run build web test lint format bench install clean packages debug-build

run: build ## Serve on 127.0.0.1:8080 from ./data
	exec .build/release/trigpoint serve

build: web ## Leave a release build at .build/release/trigpoint
	swift build --configuration release --product trigpoint

web: packages $(CORE_WASM)
	scripts/bundle-web $(WEB) $(CORE_WASM)

test: debug-build $(PYTHON)/pytest ## Run the Swift and browser tests
	scripts/need-packages chromium webkit2gtk-driver xvfb xauth curl openssl poppler-utils unzip zbar-tools \
		gdal-bin gpsbabel git binutils
	swift test --skip-build
	$(PYTHON)/pytest --numprocesses 3 --dist worksteal

lint: debug-build $(PYTHON)/pytest $(BIOME) ## Check style and types
	scripts/need-packages node-typescript
	swift format lint --strict --parallel --recursive $(SWIFT_SOURCES)
	$(BIOME) check --error-on-warnings
	tsc --strict --project web
	$(PYTHON)/ruff check $(PYTHON_SOURCES)
	$(PYTHON)/ruff format --check $(PYTHON_SOURCES)
	$(PYTHON)/mypy

format: $(PYTHON)/pytest $(BIOME)
	swift format --in-place --parallel --recursive $(SWIFT_SOURCES)
	$(BIOME) check --write
	$(PYTHON)/ruff format $(PYTHON_SOURCES)

bench: build $(PYTHON)/pytest ## Measure against the speed and memory targets; PHOTOS=folder chooses the photos
	scripts/need-packages chromium postgresql-15-postgis-3 wrk
	$(PYTHON)/python -m bench $(PHOTOS)

install: build
	install -D .build/release/trigpoint $(DESTDIR)$(PREFIX)/bin/trigpoint
	rm -rf $(DESTDIR)$(PREFIX)/share/trigpoint/web
	mkdir -p $(DESTDIR)$(PREFIX)/share/trigpoint
	cp -R $(WEB) $(DESTDIR)$(PREFIX)/share/trigpoint/

clean:
	rm -rf .build

packages:
	@scripts/need-packages $(BUILD_PACKAGES)

$(CORE_WASM): $(wildcard Sources/TrigpointCore/*/*.swift Sources/TrigpointBridge/*.swift) scripts/build-core-wasm | packages
	scripts/build-core-wasm $@

debug-build: web
	swift build --build-tests $(STRICT)

$(PYTHON)/pytest: requirements.txt
	scripts/need-packages python3-venv
	python3 -m venv .build/python
	$(PYTHON)/pip install --quiet --requirement requirements.txt
	touch $@

$(BIOME):
	@command -v micromamba >/dev/null || { echo "Linting needs micromamba, to get Biome from conda-forge." >&2; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/.build/biome" --channel conda-forge "biome=2.4"
