import Cryptography
import Formats
import Foundation
import SystemSupport
import TrigpointKit

/// The file in which the field app saves its outbox. It has a JSON header line and then, for each report, a JSON line
/// followed by the bytes of its photos and its voice note.
///
/// It is read in chunks, so memory does not grow with its size. Every method blocks the thread.
struct OutboxFile: Sendable {
    struct Header: Decodable, Sendable {
        let user: Person
        /// The number of reports that were saved.
        let reports: Int
    }

    struct Part: Sendable {
        let name: String
        let bytes: Range<Int>
    }

    /// A report whose parts match their hashes.
    struct Entry: Sendable {
        let id: Report.ID
        let project: String
        let draft: ReportDraft
        let photos: [Part]
        let voiceNote: Part?
    }

    struct Damage: Error, Sendable {
        /// Nil when the report's own line cannot be read.
        var report: (id: Report.ID, project: String)?
        let reason: String
    }

    private struct Signature: Decodable {
        let format: String
        let version: Int
    }

    private struct ReportLine: Decodable {
        struct Part: Decodable {
            let name: String
            let sha256: String
            let byteCount: Int

            private enum CodingKeys: String, CodingKey {
                case name, sha256
                case byteCount = "byte_count"
            }
        }

        let project: String
        let draft: ReportDraft
        let photos: [Part]
        let voiceNote: Part?

        private enum CodingKeys: String, CodingKey {
            case project, draft, photos
            case voiceNote = "voice_note"
        }
    }

    private static let version = 1
    private static let maxLineBytes = 4_000_000
    private static let chunkBytes = 64 * 1024
    private static let lineOpenings = ["project", "draft", "photos"].map { Array("{\"\($0)\"".utf8) }

    let header: Header
    /// The offset of the first report.
    let start: Int
    private let file: File
    private let size: Int

    /// Returns nil if the file is not a saved outbox.
    init?(_ file: File) throws {
        guard let line = try Self.line(of: file, at: 0), let signature = Self.decode(Signature.self, from: line),
            signature.format == "trigpoint-outbox"
        else { return nil }
        guard signature.version <= Self.version else {
            throw Failure(
                "the file is a saved outbox of version \(signature.version), and this program reads version "
                    + "\(Self.version). Use a newer trigpoint.")
        }
        guard let header = Self.decode(Header.self, from: line), header.reports >= 0 else {
            throw Failure("the file is a saved outbox, but its first line is damaged")
        }
        (self.header, self.file, start, size) = (header, file, line.count + 1, try file.size())
    }

    /// Returns the report at an offset and the offset of the next one, or nil at the end of the file.
    func report(at offset: Int) throws -> (report: Result<Entry, Damage>, next: Int)? {
        guard offset < size else { return nil }
        guard let (id, line, end) = try reportLine(at: offset) else {
            let next = try nextReport(from: offset + 1)
            let reason = next < size ? "its line is damaged" : "its line is damaged, or the file is cut short in it"
            return (.failure(Damage(reason: reason)), next)
        }
        var (parts, position) = ([Part](), end)
        for part in line.photos + [line.voiceNote].compactMap(\.self) {
            let isWhole = (0...size - position).contains(part.byteCount)
            guard isWhole, try hash(of: position..<position + part.byteCount).description == part.sha256 else {
                // The length may be what is damaged, so it cannot be trusted to lead to the next report.
                let next = try nextReport(from: position)
                let reason =
                    !isWhole && next == size
                    ? "the file is cut short in \(part.name)" : "\(part.name) does not match its hash"
                return (.failure(Damage(report: (id, line.project), reason: reason)), next)
            }
            parts.append(Part(name: part.name, bytes: position..<position + part.byteCount))
            position += part.byteCount
        }
        let voiceNote = line.voiceNote == nil ? nil : parts.popLast()
        return (
            .success(Entry(id: id, project: line.project, draft: line.draft, photos: parts, voiceNote: voiceNote)),
            position
        )
    }

    func forEachChunk(of bytes: Range<Int>, _ visit: ([UInt8]) throws -> Void) throws {
        for offset in stride(from: bytes.lowerBound, to: bytes.upperBound, by: Self.chunkBytes) {
            try visit(file.read(upTo: min(Self.chunkBytes, bytes.upperBound - offset), at: offset))
        }
    }

    private func hash(of bytes: Range<Int>) throws -> SHA256Digest {
        let hasher = SHA256Hasher()
        try forEachChunk(of: bytes, hasher.update)
        return hasher.finish()
    }

    private func reportLine(at offset: Int) throws -> (id: Report.ID, line: ReportLine, end: Int)? {
        guard let bytes = try Self.line(of: file, at: offset), offset + bytes.count < size,
            let line = Self.decode(ReportLine.self, from: bytes), let id = line.draft.id, !line.photos.isEmpty
        else { return nil }
        return (id, line, offset + bytes.count + 1)
    }

    /// Returns the offset of the next readable report line, or the file's size if there is none.
    private func nextReport(from start: Int) throws -> Int {
        let overlap = Self.lineOpenings.map(\.count).max() ?? 0
        for offset in stride(from: start, to: size, by: Self.chunkBytes) {
            let chunk = try file.read(upTo: Self.chunkBytes + overlap, at: offset)
            for index in chunk.indices.prefix(Self.chunkBytes) where chunk[index] == UInt8(ascii: "{") {
                guard Self.lineOpenings.contains(where: { chunk[index...].starts(with: $0) }) else { continue }
                if try reportLine(at: offset + index) != nil { return offset + index }
            }
        }
        return size
    }

    /// Returns the line at an offset without its line feed, or nil if it has no line feed or is too long.
    private static func line(of file: File, at offset: Int) throws -> [UInt8]? {
        var line: [UInt8] = []
        while line.count < maxLineBytes, case let chunk = try file.read(upTo: chunkBytes, at: offset + line.count),
            !chunk.isEmpty
        {
            if let end = chunk.firstIndex(of: UInt8(ascii: "\n")) { return line + chunk[..<end] }
            line += chunk
        }
        return nil
    }

    private static func decode<Value: Decodable>(_ type: Value.Type, from line: [UInt8]) -> Value? {
        guard !line.contains(0), String(validating: line, as: UTF8.self) != nil, !isJSONNested(line, deeperThan: 64)
        else { return nil }
        return try? JSONDecoder().decode(type, from: Data(line))
    }
}
