import Foundation
import S3
import SystemSupport
import TrigpointCommon

/// Stores files in an S3 bucket. They are buffered on the local disk, so that a slow client ties up neither memory nor
/// a connection to the bucket.
struct BucketStorage: Storage {
    private static let maxPartBytes = 4_000_000

    let bucket: Bucket
    let scratch: DataFolder

    var description: String { bucket.description }

    func put(_ path: String, as file: StoredFile) async throws {
        try await bucket.put(onDiskThread { try File(reading: path) }, as: file.path)
        try await onDiskThread { FileSystem.discard(path) }
    }

    func fetchUnverified(_ file: StoredFile) async throws -> LocalFile {
        let copy = LocalFile(in: scratch, for: file)
        try await download(file, into: onDiskThread { try File(creating: copy.path) })
        return copy
    }

    func openUnverified(_ file: StoredFile) async throws -> File {
        let copy = try await onDiskThread { try scratch.unnamedFile() }
        try await download(file, into: copy)
        return copy
    }

    func part(_ bytes: Range<Int>, of file: StoredFile) async throws -> FilePart {
        guard let start = try await bucket.get(bytes.prefix(Self.maxPartBytes), of: file.path) else {
            throw missing(file)
        }
        return .start(start)
    }

    func size(of file: StoredFile) async throws -> Int? { try await bucket.size(of: file.path) }

    func remove(_ file: StoredFile) async throws { try await bucket.remove(file.path) }

    func list(_ prefix: String) async throws -> [StoredFile] {
        // Some services list a folder as an object.
        try await bucket.keys(startingWith: prefix).filter { !$0.hasSuffix("/") }.map(StoredFile.init)
    }

    func requireReadAccess() async throws { try await bucket.requireReadAccess() }

    private func download(_ file: StoredFile, into copy: File) async throws {
        guard try await bucket.get(file.path, into: copy) else { throw missing(file) }
    }

    private func missing(_ file: StoredFile) -> SystemError { SystemError("open \(bucket)\(file)", code: ENOENT) }
}
