import Foundation
import SystemSupport
import TestRandom
import Testing
import TrigpointKit

@testable import trigpoint

@Suite struct OutboxFileTests {
    @Test func damageCostsOnlyTheReportThatItHits() throws {
        var random = SeededRandom(seed: 3)
        var outbox = SavedOutbox(user: User.ID())
        for size in [300, 1, 70_000, 200, 500] {
            let photos = [size, 40].map { Data(random.bytes($0)) }
            outbox.entries.append(.init(project: "demo", draft: ReportDraft(id: Report.ID()), photos: photos))
        }
        let (parts, shell) = (try outbox.entries.map { try $0.bytes() }, try Shell())
        let originals = outbox.entries.map(\.photos)
        #expect(try photos(in: outbox.bytes(), shell) == originals)

        for round in 0..<400 {
            let victim = random.integer(in: 0...parts.count - 1)
            var damaged = parts
            damaged[victim] = mutated(parts[victim], using: &random)
            var expected = originals
            expected.remove(at: victim)
            let read = try photos(in: damaged.reduce(outbox.header, +), shell)
            #expect(read == originals || read == expected, "round \(round)")

            // A damaged header may make the file unreadable, but must never yield wrong photos.
            let unheaded = try? photos(in: parts.reduce(mutated(outbox.header, using: &random), +), shell)
            #expect(unheaded?.allSatisfy(originals.contains) ?? true, "round \(round)")
        }
    }

    @Test func damageToAPathOrAnAnswerCostsNoOtherEntry() throws {
        var random = SeededRandom(seed: 19)
        var outbox = SavedOutbox(user: User.ID())
        for _ in 0..<2 {
            _ = outbox.addPath()
            outbox.addAnswer(to: FieldTask.ID(), note: "Sown")
        }
        let (parts, shell) = (outbox.paths + outbox.answers, try Shell())
        for ending in ["", "\n\n", "\r\n \r\n"] {
            try shell.write(outbox.bytes().dropLast() + Data(ending.utf8), to: "saved")
            let file = try #require(try OutboxFile(File(reading: shell.home.path + "/saved")))
            let last = try #require(try file.entry(at: file.start + parts.dropLast().joined().count))
            #expect(try last.entry.get().subject.kind == .answer)
            #expect(try file.entry(at: last.next) == nil)
        }
        for round in 0..<400 {
            let victim = random.integer(in: 0...parts.count - 1)
            var damaged = parts
            damaged[victim] = mutated(parts[victim], using: &random)
            let kinds = try entries(in: damaged.reduce(outbox.header, +), shell).map(\.subject.kind)
            var expected: [OutboxFile.Kind] = [.path, .path, .answer, .answer]
            if kinds.count < expected.count { expected.remove(at: victim) }
            #expect(kinds == expected, "round \(round)")
        }
    }

    private func mutated(_ original: Data, using random: inout SeededRandom) -> Data {
        var bytes = Array(original)
        let index = random.integer(in: 0...min(bytes.count - 1, 700))
        let insertions = ["\n", "-", "9999999999999999999", "922337203685477", "{\"project\"", "[[[[", "\"", "\0"]
        switch random.integer(in: 0...3) {
        case 0: bytes[index] ^= 1 << random.integer(in: 0...7)
        case 1: bytes.remove(at: index)
        case 2: bytes.removeSubrange(index...)
        default: bytes.insert(contentsOf: random.pick(insertions).utf8, at: index)
        }
        return Data(bytes)
    }

    /// The photos of each undamaged report.
    private func photos(in bytes: Data, _ shell: Shell) throws -> [[Data]] {
        try entries(in: bytes, shell).compactMap { entry in
            guard case .report(let report) = entry.content else { return nil }
            return report.photos.map { bytes.subdata(in: $0.bytes) }
        }
    }

    /// Reads the bytes as an outbox file, and returns its undamaged entries.
    private func entries(in bytes: Data, _ shell: Shell) throws -> [OutboxFile.Entry] {
        try shell.write(bytes, to: "saved")
        guard let file = try OutboxFile(File(reading: shell.home.path + "/saved")) else { return [] }
        var (entries, offset) = ([OutboxFile.Entry](), file.start)
        while let (read, next) = try file.entry(at: offset) {
            offset = next
            if let entry = try? read.get() { entries.append(entry) }
        }
        return entries
    }
}
