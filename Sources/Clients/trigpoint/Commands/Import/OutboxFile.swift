import Cryptography
import Formats
import Foundation
import SystemSupport
import TrigpointKit

/// The file in which the field app saves its outbox. It has a JSON header line and then, for each report, path,
/// answer and review, a JSON line followed by the bytes that it names.
///
/// It is read in chunks, so memory does not grow with its size. Every method blocks the thread.
struct OutboxFile: Sendable {
    struct Header: Decodable, Sendable {
        let user: Person
        /// How many of each were saved.
        let reports: Int
        let paths: Int?
        let answers: Int?
        let reviews: Int?

        var counts: [Kind: Int] { [.report: reports, .path: paths ?? 0, .answer: answers ?? 0, .review: reviews ?? 0] }
    }

    struct Part: Sendable {
        let name: String
        let bytes: Range<Int>
        let capture: SignedCapture?
    }

    struct SavedReport: Sendable {
        let id: Report.ID
        var draft: ReportDraft
        let photos: [Part]
        let voiceNote: Part?
        let videos, documents: [Part]
        let follows: EarlierPhoto?
    }

    /// An entry whose parts match their hashes.
    struct Entry: Sendable {
        enum Content: Sendable {
            case report(SavedReport)
            case path(WalkedPath.ID, Part)
            case answer(Answer)
            case review(SavedReview)
        }

        let project: String
        let subject: Subject
        let content: Content
        let permit: HandInPermit?
    }

    struct Damage: Error, Sendable {
        /// Nil when the entry's own line cannot be read.
        var entry: (subject: Subject, project: String)?
        let reason: String
    }

    private struct Signature: Decodable {
        let format: String
        let version: Int
    }

    private static let version = 3
    private static let opening = Array(#"{"format":"trigpoint-outbox""#.utf8)
    private static let damagedHeader = Failure("the file is a saved outbox, but its first line is damaged")
    private static let maxLineBytes = 4_000_000
    private static let chunkBytes = 64 * 1024
    private static let lineOpenings = ["project", "draft", "photos", "path", "answer", "review"].map {
        Array("{\"\($0)\"".utf8)
    }

    let header: Header
    /// The offset of the first entry.
    let start: Int
    private let file: File
    private let size: Int

    /// Returns nil if the file is not a saved outbox.
    init?(_ file: File) throws {
        guard let line = try Self.line(of: file, at: 0), let signature = Self.decode(Signature.self, from: line),
            signature.format == "trigpoint-outbox"
        else {
            guard try file.read(upTo: Self.opening.count, at: 0) == Self.opening else { return nil }
            throw Self.damagedHeader
        }
        guard signature.version <= Self.version else {
            throw Failure(
                "the file is a saved outbox of version \(signature.version), and this program reads up to "
                    + "version \(Self.version). Use a newer trigpoint.")
        }
        guard let header = Self.decode(Header.self, from: line), header.counts.values.allSatisfy({ $0 >= 0 }) else {
            throw Self.damagedHeader
        }
        (self.header, self.file, start, size) = (header, file, line.count + 1, try file.size())
    }

    /// Returns the entry at an offset and the offset of the next one, or nil at the end of the file.
    func entry(at start: Int) throws -> (entry: Result<Entry, Damage>, next: Int)? {
        // An editor or a mail program may have added blank lines.
        let offset = try start + file.read(upTo: 1000, at: start).prefix { " \t\r\n".utf8.contains($0) }.count
        guard offset < size else { return nil }
        guard let (subject, line, end) = try entryLine(at: offset) else {
            let next = try nextEntry(from: offset + 1)
            let reason = next < size ? "its line is damaged" : "its line is damaged, or the file is cut short in it"
            return (.failure(Damage(reason: reason)), next)
        }
        var (parts, position) = ([Part](), end)
        for part in line.parts {
            let isWhole = (0...size - position).contains(part.byteCount)
            guard isWhole, try hash(of: position..<position + part.byteCount).description == part.sha256 else {
                // The length may be what is damaged, so it cannot be trusted to lead to the next entry.
                let next = try nextEntry(from: position)
                let reason =
                    !isWhole && next == size
                    ? "the file is cut short in \(part.name)" : "\(part.name) does not match its hash"
                return (.failure(Damage(entry: (subject, line.project), reason: reason)), next)
            }
            parts.append(Part(name: part.name, bytes: position..<position + part.byteCount, capture: part.capture))
            position += part.byteCount
        }
        guard let content = Self.content(of: line, about: subject, parts: parts) else {
            return (.failure(Damage(entry: (subject, line.project), reason: "its line is damaged")), position)
        }
        let permit = line.permit.flatMap(HandInPermit.init)
        return (.success(Entry(project: line.project, subject: subject, content: content, permit: permit)), position)
    }

    private static func content(of line: Line, about subject: Subject, parts: [Part]) -> Entry.Content? {
        switch subject {
        case .report(let id):
            var rest = parts[...]
            func next(like listed: [Line.Part]?) -> [Part] { (listed ?? []).compactMap { _ in rest.popFirst() } }
            let (photos, voiceNote) = (next(like: line.photos), line.voiceNote.flatMap { next(like: [$0]).first })
            let (videos, documents) = (next(like: line.videos), next(like: line.documents))
            return line.draft.map {
                .report(
                    SavedReport(
                        id: id, draft: $0, photos: photos, voiceNote: voiceNote, videos: videos, documents: documents,
                        follows: line.follows))
            }
        case .path(let id): return parts.last.map { .path(id, $0) }
        case .answer: return line.answer.map { .answer($0) }
        case .review: return line.review.map { .review($0) }
        }
    }

    /// Returns the start of a part: at most `limit` bytes.
    func data(of part: Part, upTo limit: Int) throws -> Data {
        var data = Data()
        try forEachChunk(of: part.bytes.prefix(limit)) { data += $0 }
        return data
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

    private func entryLine(at offset: Int) throws -> (subject: Subject, line: Line, end: Int)? {
        guard let bytes = try Self.line(of: file, at: offset),
            let line = Self.decode(Line.self, from: bytes), let subject = line.subject
        else { return nil }
        return (subject, line, min(offset + bytes.count + 1, size))
    }

    /// Returns the offset of the next readable line, or the file's size if there is none.
    private func nextEntry(from start: Int) throws -> Int {
        let overlap = Self.lineOpenings.map(\.count).max() ?? 0
        for offset in stride(from: start, to: size, by: Self.chunkBytes) {
            let chunk = try file.read(upTo: Self.chunkBytes + overlap, at: offset)
            for index in chunk.indices.prefix(Self.chunkBytes) where chunk[index] == UInt8(ascii: "{") {
                guard Self.lineOpenings.contains(where: { chunk[index...].starts(with: $0) }) else { continue }
                if try entryLine(at: offset + index) != nil { return offset + index }
            }
        }
        return size
    }

    /// Returns the line at an offset without its line feed, or nil if it is too long.
    private static func line(of file: File, at offset: Int) throws -> [UInt8]? {
        var line: [UInt8] = []
        while line.count < maxLineBytes, case let chunk = try file.read(upTo: chunkBytes, at: offset + line.count),
            !chunk.isEmpty
        {
            if let end = chunk.firstIndex(of: UInt8(ascii: "\n")) { return line + chunk[..<end] }
            line += chunk
        }
        return line.count < maxLineBytes ? line : nil
    }

    static func decode<Value: Decodable>(_ type: Value.Type, from line: [UInt8]) -> Value? {
        guard !line.contains(0), String(validating: line, as: UTF8.self) != nil, !isJSONNested(line, deeperThan: 64)
        else { return nil }
        return try? JSONDecoder().decode(type, from: Data(line))
    }
}
