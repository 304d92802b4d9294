// swift-tools-version: 6.1
import PackageDescription

/// Any git URL of Trigpoint, whose last part is `trigpoint`.
let repository = Context.environment["TRIGPOINT_REPOSITORY"] ?? "../../../trigpoint"

let package = Package(
    name: "Upload",
    platforms: [.macOS(.v15)],
    dependencies: [.package(url: repository, branch: "main")],
    targets: [
        .executableTarget(
            name: "upload", dependencies: [.product(name: "TrigpointKit", package: "trigpoint")], path: "Sources")
    ])
