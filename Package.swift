// swift-tools-version: 6.1
import PackageDescription

/// A C library from the system, found by `pkg-config`.
func cLibrary(_ name: String, pkgConfig: String, debian: String) -> Target {
    .systemLibrary(name: name, path: "Sources/CLibraries/\(name)", pkgConfig: pkgConfig, providers: [.apt([debian])])
}

let package = Package(
    name: "Trigpoint",
    platforms: [.macOS(.v15), .iOS(.v18)],
    products: [
        .executable(name: "trigpoint", targets: ["trigpoint"]),
        .library(name: "TrigpointCore", targets: ["TrigpointCore"]),
        // Lets tests call the functions that the field app calls as WebAssembly.
        .library(name: "TrigpointBridge", type: .dynamic, targets: ["TrigpointBridge"]),
        .library(name: "TrigpointAPI", targets: ["TrigpointAPI"]),
        .library(name: "TrigpointKit", targets: ["TrigpointKit"]),
    ],
    targets: [
        .target(name: "TrigpointCore", dependencies: ["CMath"]),
        .target(name: "TrigpointBridge", dependencies: ["TrigpointCore"]),
        .target(name: "TrigpointAPI", dependencies: ["TrigpointCore"]),
        .target(name: "TrigpointKit", dependencies: ["Cryptography", "Database", "SystemSupport", "TrigpointAPI"]),
        .target(name: "Formats", dependencies: ["CXML2", "SystemSupport", "TrigpointCore", "ZIP"]),
        .target(name: "Evidence", dependencies: ["Certificates", "Cryptography", "SystemSupport", "ZIP"]),
        .target(
            name: "TrigpointServer",
            dependencies: [
                "Certificates", "CGlibcExtras", "Cryptography", "Curl", "Database", "Drawing", "Evidence", "Formats",
                "HTML", "HTTPServer", "Imaging", "Passwords", "QRCode", "S3", "Subprocess", "SystemSupport",
                "TrigpointAPI", "WebPush", "ZIP",
            ]),
        .executableTarget(
            name: "trigpoint",
            dependencies: [
                "CommandLineSupport", "Cryptography", "Database", "Evidence", "Formats", "Imaging", "Postgres",
                "QRCode", "S3", "SystemSupport", "TrigpointAPI", "TrigpointKit", "TrigpointServer", "ZIP",
            ]),

        // Wrappers, which know nothing of reports.
        .target(name: "Certificates", dependencies: ["CCrypto"]),
        .target(name: "CommandLineSupport"),
        .target(
            name: "Cryptography",
            dependencies: ["SystemSupport", .target(name: "CCrypto", condition: .when(platforms: [.linux]))]),
        .target(name: "Curl", dependencies: ["CCurl", "SystemSupport"]),
        .target(name: "Database", dependencies: ["CSQLite", "SystemSupport"]),
        .target(name: "Drawing", dependencies: ["CCairo"]),
        .target(name: "HTML"),
        .target(name: "HTTPServer", dependencies: ["CMicrohttpd", "SystemSupport"]),
        .target(
            name: "Imaging",
            dependencies: ["CExif", "CGlibcExtras", "CVips", "CXML2", "Subprocess", "SystemSupport", "TrigpointCore"]),
        .target(name: "Passwords", dependencies: ["CArgon2", "Cryptography", "SystemSupport"]),
        .target(name: "Postgres", dependencies: ["CPostgres", "Database", "SystemSupport"]),
        .target(name: "QRCode", dependencies: ["CQREncode"]),
        .target(name: "S3", dependencies: ["Cryptography", "Curl", "Formats", "SystemSupport"]),
        .target(name: "Subprocess", dependencies: ["CGlibcExtras", "SystemSupport"]),
        .target(name: "SystemSupport"),
        .target(name: "WebPush", dependencies: ["CCrypto", "Certificates", "Cryptography"]),
        .target(name: "ZIP", dependencies: ["CArchive", "SystemSupport"]),

        .systemLibrary(name: "CGlibcExtras", path: "Sources/CLibraries/CGlibcExtras"),
        .systemLibrary(name: "CMath", path: "Sources/CLibraries/CMath"),
        cLibrary("CArchive", pkgConfig: "libarchive", debian: "libarchive-dev"),
        cLibrary("CArgon2", pkgConfig: "libargon2", debian: "libargon2-dev"),
        // SwiftPM warns that it drops the -pthread of pangocairo.pc, which glibc does not need.
        cLibrary("CCairo", pkgConfig: "pangocairo", debian: "libpango1.0-dev"),
        cLibrary("CCrypto", pkgConfig: "libcrypto", debian: "libssl-dev"),
        cLibrary("CCurl", pkgConfig: "libcurl", debian: "libcurl4-openssl-dev"),
        cLibrary("CExif", pkgConfig: "libexif", debian: "libexif-dev"),
        cLibrary("CMicrohttpd", pkgConfig: "libmicrohttpd", debian: "libmicrohttpd-dev"),
        cLibrary("CPostgres", pkgConfig: "libpq", debian: "libpq-dev"),
        cLibrary("CQREncode", pkgConfig: "libqrencode", debian: "libqrencode-dev"),
        cLibrary("CSQLite", pkgConfig: "sqlite3", debian: "libsqlite3-dev"),
        // libvips's headers need only GLib's flags, and SwiftPM warns about the -pthread in vips.pc.
        cLibrary("CVips", pkgConfig: "gobject-2.0", debian: "libvips-dev"),
        cLibrary("CXML2", pkgConfig: "libxml-2.0", debian: "libxml2-dev"),

        // What tests share.
        .target(name: "TestPictures", dependencies: ["CVips", "Imaging"], path: "Tests/TestPictures"),
        .executableTarget(name: "ImagingWorkerHost", dependencies: ["Imaging"], path: "Tests/ImagingWorkerHost"),
        .target(name: "FaultyProxy", dependencies: ["SystemSupport"], path: "Tests/FaultyProxy"),
        .target(
            name: "TestServer",
            dependencies: ["Curl", "Database", "Postgres", "S3", "SystemSupport", "TrigpointServer"],
            path: "Tests/TestServer"),
        .target(name: "TestRandom", path: "Tests/TestRandom"),

        .testTarget(name: "TrigpointCoreTests", dependencies: ["TestRandom", "TrigpointCore"]),
        .testTarget(name: "SystemSupportTests", dependencies: ["SystemSupport", "TestServer"]),
        .testTarget(name: "DatabaseTests", dependencies: ["Database"]),
        .testTarget(name: "FormatsTests", dependencies: ["Formats", "TestRandom"]),
        .testTarget(name: "HTTPServerTests", dependencies: ["HTTPServer", "TestRandom", "TestServer"]),
        .testTarget(
            name: "CommandLineTests",
            dependencies: [
                "CommandLineSupport", "FaultyProxy", "ImagingWorkerHost", "TestPictures", "TestRandom", "TestServer",
                "trigpoint", "TrigpointKit",
            ]),
        .testTarget(
            name: "TrigpointKitTests",
            dependencies: [
                "FaultyProxy", "ImagingWorkerHost", "TestPictures", "TestServer", "TrigpointAPI", "TrigpointKit",
            ]),
        .testTarget(
            name: "ImagingTests",
            dependencies: [
                "CVips", "Imaging", "ImagingWorkerHost", "Subprocess", "SystemSupport", "TestPictures", "TestRandom",
            ]),
        .testTarget(
            name: "TrigpointServerTests",
            dependencies: ["ImagingWorkerHost", "TestPictures", "TestRandom", "TestServer"]),
    ],
    swiftLanguageModes: [.v6]
)
