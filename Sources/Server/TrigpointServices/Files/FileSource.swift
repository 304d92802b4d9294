import Formats
import HTTPBody
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A file that a client is about to send. Nothing is read until a service has checked permission and calls `receive`.
package enum FileSource: Sendable {
    case body(RequestBody)
    /// The part named `file` of a page's form.
    case form(RequestBody)
    /// A file that was sent earlier, and has been kept for a check page.
    case kept(File)

    package struct Received: Sendable {
        /// The form's other parts.
        package let values: [String: String]
        package let incoming: IncomingFile
        /// The name that a form gave the file.
        let fileName: String?

        /// Opens the file, which is deleted when this value is released. This blocks the thread.
        func open() throws -> File { try File(reading: incoming.path) }
    }

    package static let partName = "file"
    private static let maxValueBytes = 100_000

    package func receive(into folder: DataFolder, upTo limit: Int) async throws -> Received {
        let file = try await IncomingFile(in: folder)
        var (values, part, valueBytes) = ([String: [UInt8]](), Self.partName, 0)
        var fileName: String?
        while let piece = try await nextPiece(after: file.byteCount, limit: limit) {
            switch piece {
            case .part(let name, let given):
                (part, valueBytes) = (name, valueBytes + name.utf8.count + 1)
                if name == Self.partName { fileName = given }
            case .bytes(let bytes) where part == Self.partName: try await file.append(bytes)
            case .bytes(let bytes):
                values[part, default: []] += bytes
                valueBytes += bytes.count
            }
            guard file.byteCount <= limit, valueBytes <= Self.maxValueBytes else {
                throw Problem.bodyTooLarge("The file", limit: limit)
            }
        }
        guard file.byteCount > 0 else { throw Problem.unreadableFile("The file is empty.") }
        return Received(
            values: values.mapValues { String(decoding: $0, as: UTF8.self) }, incoming: file, fileName: fileName)
    }

    private func nextPiece(after offset: Int, limit: Int) async throws -> FormPiece? {
        switch self {
        case .kept(let file):
            let bytes = try await onDiskThread { try file.read(upTo: 1 << 20, at: offset) }
            return bytes.isEmpty ? nil : .bytes(bytes)
        case .body(let body), .form(let body):
            guard body.declaredLength ?? 0 <= limit + Self.maxValueBytes else {
                throw Problem.bodyTooLarge("The file", limit: limit)
            }
            if case .form = self { return try await body.nextFormPiece() }
            return try await body.nextChunk().map(FormPiece.bytes)
        }
    }
}

extension Problem {
    /// - Parameter option: The option with which the file might be read after all. It becomes the problem's `field`.
    package static func unreadableFile(_ cause: String, needs option: String? = nil) -> Problem {
        .init(422, .invalidField, "Unreadable file", cause, field: option ?? FileSource.partName)
    }

    /// Runs a reader of files, and turns its refusal of a file into a problem.
    package static func reading<Value>(_ body: () throws -> Value) throws -> Value {
        do { return try body() } catch let error as FormatError {
            throw unreadableFile(error.description, needs: error.needs?.rawValue)
        }
    }
}
