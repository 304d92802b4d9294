// swift-tools-version: 6.1
import PackageDescription

/// A C library from the system, found by `pkg-config`.
func cLibrary(_ name: String, pkgConfig: String, debian: String) -> Target {
    .systemLibrary(name: name, path: "Sources/CLibraries/\(name)", pkgConfig: pkgConfig, providers: [.apt([debian])])
}

/// A module in one of the folders of `Sources`, which docs/architecture.md describes.
func module(_ name: String, in folder: String, _ dependencies: [Target.Dependency] = []) -> Target {
    .target(name: name, dependencies: dependencies, path: "Sources/\(folder)/\(name)")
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
        module("TrigpointCore", in: "Shared", ["CMath"]),
        module("TrigpointBridge", in: "Shared", ["TrigpointCore"]),
        module("TrigpointAPI", in: "Shared", ["TrigpointCore"]),

        // The server's layers, from the bottom up. scripts/check-layers says what each may import.
        module("TrigpointCommon", in: "Server", ["Cryptography", "Formats", "SystemSupport", "TrigpointAPI"]),
        module(
            "TrigpointStore", in: "Server",
            ["Certificates", "Cryptography", "Database", "S3", "SystemSupport", "TrigpointAPI", "TrigpointCommon"]),
        module(
            "TrigpointServices", in: "Server",
            [
                "Cryptography", "Curl", "Database", "Drawing", "Formats", "Geospatial", "HTTPBody", "Imaging",
                "Media", "Passwords", "Recognition", "S3",
                "Subprocess",
                "SystemSupport", "TrigpointAPI", "TrigpointCommon", "TrigpointStore", "WebPush", "ZIP",
            ]),
        module(
            "TrigpointOperations", in: "Server",
            [
                "CGlibcExtras", "Certificates", "Cryptography", "Curl", "Database", "Drawing", "Evidence", "Formats",
                "Geospatial", "HTTPBody", "Imaging", "Media", "SystemSupport", "TrigpointAPI", "TrigpointCommon",
                "TrigpointServices",
                "TrigpointStore", "ZIP",
            ]),
        module(
            "TrigpointRoutes", in: "Server",
            [
                "Cryptography", "Formats", "HTTPBody", "HTTPServer", "Imaging", "SystemSupport", "TrigpointAPI",
                "TrigpointCommon", "TrigpointOperations", "TrigpointServices",
            ]),
        module(
            "TrigpointPages", in: "Server",
            [
                "Cryptography", "Formats", "HTML", "HTTPBody", "HTTPServer", "Imaging", "Media", "Passwords", "QRCode",
                "TrigpointAPI", "TrigpointCommon", "TrigpointOperations", "TrigpointRoutes", "TrigpointServices",
            ]),
        module(
            "TrigpointServer", in: "Server",
            [
                "CGlibcExtras", "Cryptography", "Curl", "Database", "HTTPBody", "HTTPServer", "Imaging", "Media",
                "Recognition", "Subprocess", "SystemSupport", "TrigpointAPI", "TrigpointCommon", "TrigpointOperations",
                "TrigpointPages",
                "TrigpointRoutes", "TrigpointServices", "TrigpointStore",
            ]),

        module("TrigpointKit", in: "Clients", ["Cryptography", "Database", "SystemSupport", "TrigpointAPI"]),
        .executableTarget(
            name: "trigpoint",
            dependencies: [
                "CommandLineSupport", "Cryptography", "Database", "Evidence", "Formats", "Imaging", "Postgres",
                "Media", "QRCode", "Recognition", "S3", "SystemSupport", "TrigpointAPI", "TrigpointCommon",
                "TrigpointKit",
                "TrigpointOperations", "TrigpointServer", "TrigpointServices", "TrigpointStore", "ZIP",
            ], path: "Sources/Clients/trigpoint"),

        module("Evidence", in: "FileFormats", ["Certificates", "Cryptography", "SystemSupport", "ZIP"]),
        module(
            "Formats", in: "FileFormats",
            ["CXML2", "CXlsxWriter", "Geospatial", "SystemSupport", "TrigpointCore", "ZIP"]),
        module("HTML", in: "FileFormats"),

        // General-purpose code, which knows nothing of reports.
        module("Certificates", in: "Libraries", ["CCrypto"]),
        module("CommandLineSupport", in: "Libraries"),
        module(
            "Cryptography", in: "Libraries",
            ["SystemSupport", .target(name: "CCrypto", condition: .when(platforms: [.linux]))]),
        module("Curl", in: "Libraries", ["CCurl", "SystemSupport"]),
        module("Database", in: "Libraries", ["CSQLite", "SystemSupport"]),
        module("Drawing", in: "Libraries", ["CCairo"]),
        module("Geospatial", in: "Libraries", ["CGEOS", "CPROJ", "TrigpointCore"]),
        module("HTTPBody", in: "Libraries"),
        module("HTTPServer", in: "Libraries", ["CMicrohttpd", "HTTPBody", "SystemSupport"]),
        module(
            "Imaging", in: "Libraries",
            ["CExif", "CGlibcExtras", "CVips", "CXML2", "Subprocess", "SystemSupport", "TrigpointCore"]),
        module("Media", in: "Libraries", ["Imaging", "Subprocess", "SystemSupport", "TrigpointCore"]),
        module("ONNX", in: "Libraries", ["SystemSupport"]),
        module("Passwords", in: "Libraries", ["CArgon2", "Cryptography", "SystemSupport"]),
        module("Postgres", in: "Libraries", ["CPostgres", "Database", "SystemSupport"]),
        module("QRCode", in: "Libraries", ["CQREncode"]),
        module(
            "Recognition", in: "Libraries",
            ["CGlibcExtras", "Cryptography", "Curl", "Imaging", "ONNX", "SystemSupport", "ZIP"]),
        module("S3", in: "Libraries", ["Cryptography", "Curl", "Formats", "SystemSupport"]),
        module("Subprocess", in: "Libraries", ["CGlibcExtras", "SystemSupport"]),
        module("SystemSupport", in: "Libraries"),
        module("WebPush", in: "Libraries", ["CCrypto", "Certificates", "Cryptography"]),
        module("ZIP", in: "Libraries", ["CArchive", "SystemSupport"]),

        .systemLibrary(name: "CGlibcExtras", path: "Sources/CLibraries/CGlibcExtras"),
        .systemLibrary(name: "CMath", path: "Sources/CLibraries/CMath"),
        cLibrary("CArchive", pkgConfig: "libarchive", debian: "libarchive-dev"),
        cLibrary("CArgon2", pkgConfig: "libargon2", debian: "libargon2-dev"),
        // SwiftPM warns that it drops the -pthread of pangocairo.pc, which glibc does not need.
        cLibrary("CCairo", pkgConfig: "pangocairo", debian: "libpango1.0-dev"),
        cLibrary("CCrypto", pkgConfig: "libcrypto", debian: "libssl-dev"),
        cLibrary("CCurl", pkgConfig: "libcurl", debian: "libcurl4-openssl-dev"),
        cLibrary("CExif", pkgConfig: "libexif", debian: "libexif-dev"),
        cLibrary("CGEOS", pkgConfig: "geos", debian: "libgeos-dev"),
        cLibrary("CMicrohttpd", pkgConfig: "libmicrohttpd", debian: "libmicrohttpd-dev"),
        cLibrary("CPostgres", pkgConfig: "libpq", debian: "libpq-dev"),
        cLibrary("CPROJ", pkgConfig: "proj", debian: "libproj-dev"),
        cLibrary("CQREncode", pkgConfig: "libqrencode", debian: "libqrencode-dev"),
        cLibrary("CSQLite", pkgConfig: "sqlite3", debian: "libsqlite3-dev"),
        // libvips's headers need only GLib's flags, and SwiftPM warns about the -pthread in vips.pc.
        cLibrary("CVips", pkgConfig: "gobject-2.0", debian: "libvips-dev"),
        // It needs no flags, and Debian 13's xlsxwriter.pc requires a file that its package does not bring.
        .systemLibrary(name: "CXlsxWriter", path: "Sources/CLibraries/CXlsxWriter"),
        cLibrary("CXML2", pkgConfig: "libxml-2.0", debian: "libxml2-dev"),

        // What tests share.
        .target(name: "TestPictures", dependencies: ["CVips", "Imaging"], path: "Tests/TestPictures"),
        .executableTarget(
            name: "ImagingWorkerHost", dependencies: ["Imaging", "Recognition"], path: "Tests/ImagingWorkerHost"),
        .target(name: "FaultyProxy", dependencies: ["SystemSupport"], path: "Tests/FaultyProxy"),
        .target(
            name: "TestServer",
            dependencies: [
                "Curl", "Database", "HTTPBody", "HTTPServer", "Postgres", "S3", "SystemSupport", "TrigpointServer",
            ],
            path: "Tests/TestServer"),
        .target(name: "TestRandom", path: "Tests/TestRandom"),

        .testTarget(name: "TrigpointCoreTests", dependencies: ["TestRandom", "TrigpointCore"]),
        .testTarget(name: "SystemSupportTests", dependencies: ["SystemSupport", "TestServer"]),
        .testTarget(name: "S3Tests", dependencies: ["HTTPServer", "S3", "TestRandom"]),
        .testTarget(
            name: "RecognitionTests",
            dependencies: ["Cryptography", "HTTPServer", "Recognition", "SystemSupport", "TestRandom", "ZIP"]),
        .testTarget(name: "DatabaseTests", dependencies: ["Database"]),
        .testTarget(
            name: "FormatsTests", dependencies: ["Formats", "Geospatial", "SystemSupport", "TestRandom", "ZIP"]),
        .testTarget(
            name: "EvidenceTests",
            dependencies: ["Certificates", "Cryptography", "Evidence", "SystemSupport", "TestRandom", "ZIP"]),
        .testTarget(name: "HTMLTests", dependencies: ["HTML", "TestRandom"]),
        .testTarget(name: "PasswordsTests", dependencies: ["Passwords", "TestRandom"]),
        .testTarget(
            name: "WebPushTests", dependencies: ["CCrypto", "Certificates", "Cryptography", "TestRandom", "WebPush"]),
        .testTarget(name: "ZIPTests", dependencies: ["SystemSupport", "TestRandom", "TestServer", "ZIP"]),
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
