import Certificates
import Evidence
import Foundation
import SystemSupport
import ZIP

typealias Files = [String: [UInt8]]

/// A scratch folder and a server's key, with which to seal, unpack and repack bundles.
final class Bench: Sendable {
    let serverKey: String
    private let folder = FileManager.default.temporaryDirectory.appending(path: "evidence-\(UUID())").path

    init() throws {
        serverKey = try PrivateKey().pem()
        try FileSystem.createFolder(folder)
    }

    deinit { FileSystem.discard(folder) }

    func file(_ bytes: [UInt8] = []) throws -> File {
        let file = try File(creating: "\(folder)/\(UUID())")
        try file.append(bytes)
        return file
    }

    /// Writes and seals a bundle, and returns its path.
    func bundle(_ fill: (BundleWriter) async throws -> Void) async throws -> String {
        let output = try file()
        let writer = try BundleWriter(date: Date(), scratch: file()) { try output.append($0) }
        try await fill(writer)
        try await writer.seal(withKey: serverKey)
        return output.path
    }

    /// The files, together with those that seal them.
    func sealed(_ files: Files) async throws -> Files {
        let path = try await bundle { writer in
            for (name, bytes) in files.sorted(by: { $0.key < $1.key }) { try await writer.add(name, bytes) }
        }
        return try unpacked(path)
    }

    func unpacked(_ path: String) throws -> Files {
        let reader = try ZIPReader(path: path)
        var files = Files()
        while let entry = try reader.nextEntry() {
            var bytes: [UInt8] = []
            while let chunk = try reader.nextChunk() { bytes += chunk }
            files[entry.name] = bytes
        }
        return files
    }

    /// A ZIP file of each group of files in turn, uncompressed.
    func zipped(_ groups: Files...) async throws -> [UInt8] {
        let output = try file()
        let archive = try ZIPStream(date: Date()) { try output.append($0) }
        for files in groups {
            for (name, bytes) in files {
                try await archive.add(name, size: bytes.count, compressing: false) { try await $0(bytes) }
            }
        }
        try await archive.finish()
        return try output.read(upTo: output.size())
    }

    func verify(zip bytes: [UInt8]) throws -> Verification { try Verification(bundleAt: file(bytes).path) }

    func verify(_ files: Files) async throws -> Verification {
        let bytes = try await zipped(files)
        return try verify(zip: bytes)
    }
}

extension Verification {
    var complaints: [String] { faults.map { "\($0.kind.rawValue) \($0.file)" } }
    var signatures: [String] { photos.map { $0.signature.rawValue } }
}
