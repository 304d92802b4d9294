import Foundation
import SystemSupport

/// Writes the bytes to a file that exists only while `body` runs.
func withFile<Value>(_ bytes: some Sequence<UInt8>, _ body: (File) throws -> Value) throws -> Value {
    let path = FileManager.default.temporaryDirectory.appending(path: "formats-\(UUID())").path
    defer { FileSystem.discard(path) }
    let file = try File(creating: path)
    try file.append(Array(bytes))
    return try body(file)
}
