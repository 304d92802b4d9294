import Foundation
import SystemSupport
import TestRandom
import TestServer
import Testing
import ZIP

private final class Folder: Sendable {
    let path = FileManager.default.temporaryDirectory.appending(path: "zip-\(UUID())").path

    deinit { FileSystem.discard(path) }

    func file(_ bytes: [UInt8] = []) throws -> File {
        try FileSystem.createFolder(path)
        let file = try File(creating: "\(path)/\(UUID())")
        try file.append(bytes)
        return file
    }
}

struct ZIPTests {
    private typealias Files = [String: [UInt8]]

    private let folder = Folder()
    private let date = Date(timeIntervalSince1970: 1_780_000_000)
    private let small: Files = ["a.txt": Array("first file".utf8), "b.txt": Array("second file".utf8)]

    private func written(_ fill: (ZIPStream) async throws -> Void) async throws -> [UInt8] {
        let file = try folder.file()
        let archive = try ZIPStream(date: date) { try file.append($0) }
        try await fill(archive)
        try await archive.finish()
        return try file.read(upTo: file.size())
    }

    private func zipped(_ files: Files, compressing: Bool) async throws -> [UInt8] {
        try await written { archive in
            for (name, bytes) in files.sorted(by: { $0.key < $1.key }) {
                try await archive.add(name, size: bytes.count, compressing: compressing) { try await $0(bytes) }
            }
        }
    }

    /// The plain files in an archive.
    private func unzipped(_ bytes: [UInt8]) throws -> Files {
        let reader = try ZIPReader(path: folder.file(bytes).path)
        var files = Files()
        while let entry = try reader.nextEntry() {
            var content: [UInt8] = []
            while let chunk = try reader.nextChunk() { content += chunk }
            if entry.isPlainFile { files[entry.name] = content }
        }
        return files
    }

    @Test(arguments: [false, true])
    func filesAddedInEveryWayComeBackHereAndInUnzip(compressing: Bool) async throws {
        var random = SeededRandom(seed: 1)
        // The copy is longer than two chunks of the writer.
        let (copied, streamed) = (random.bytes(600_000), random.bytes(5000))
        let (source, pieces) = (try folder.file(copied), random.pieces(of: streamed))
        var observed: [UInt8] = []
        let bytes = try await written { archive in
            try await archive.add("empty", [UInt8]())
            try await archive.add("notes/é 中.txt", Array("text".utf8))
            try await archive.add("copied", copying: source, compressing: compressing, observe: { observed += $0 })
            try await archive.add("streamed", size: nil, compressing: compressing) { append in
                for piece in pieces { try await append(piece) }
            }
        }
        let files: Files = ["empty": [], "notes/é 中.txt": Array("text".utf8), "copied": copied, "streamed": streamed]
        #expect(bytes.starts(with: ZIPReader.signature))
        #expect(observed == copied)
        #expect(try unzipped(bytes) == files)

        let (path, target) = (try folder.file(bytes).path, folder.path + "/unpacked")
        let unzip = try await ExternalTool.run(["env", "LC_ALL=C.UTF-8", "unzip", "-q", path, "-d", target])
        #expect(unzip.status == 0, "\(unzip.text)")
        for (name, content) in files {
            let unpacked = try File(reading: "\(target)/\(name)").read(upTo: content.count + 1)
            let modified = try FileManager.default.attributesOfItem(atPath: "\(target)/\(name)")[.modificationDate]
            let time = modified as? Date
            #expect(unpacked == content)
            #expect(time == date)
        }
    }

    @Test func filesAreCompressedOnlyOnRequest() async throws {
        let files: Files = ["zeros": [UInt8](repeating: 0, count: 10_000)]
        let stored = try await zipped(files, compressing: false)
        let deflated = try await zipped(files, compressing: true)
        #expect(stored.count > 10_000)
        #expect(deflated.count < 1000)
    }

    @Test func moreBytesThanAnnouncedAreRefused() async throws {
        let archive = try ZIPStream(date: date) { _ in }
        await #expect(throws: ZIPError.self) {
            try await archive.add("a", size: 2, compressing: false) { append in try await append([1, 2, 3]) }
        }
    }

    @Test func foldersAreSkippedLinksMarkedAndMacMetadataShown() throws {
        // Made by `zip -Xy` of the folder d, the file d/a, the link d/link and the file __MACOSX/._a.
        let base64 = """
            UEsDBAoAAAAAANAMn10AAAAAAAAAAAAAAAACAAAAZC9QSwMECgAAAAAA0AyfXcenizsEAAAABAAAAAMAAABkL2F0ZXh0UEsDBAoAAAAA
            ANAMn11DvrfoAQAAAAEAAAAGAAAAZC9saW5rYVBLAwQKAAAAAADQDJ9dNRTy1wQAAAAEAAAADAAAAF9fTUFDT1NYLy5fYW1ldGFQSwEC
            HgMKAAAAAADQDJ9dAAAAAAAAAAAAAAAAAgAAAAAAAAAAABAA7UEAAAAAZC9QSwECHgMKAAAAAADQDJ9dx6eLOwQAAAAEAAAAAwAAAAAA
            AAABAAAApIEgAAAAZC9hUEsBAh4DCgAAAAAA0AyfXUO+t+gBAAAAAQAAAAYAAAAAAAAAAAAAAP+hRQAAAGQvbGlua1BLAQIeAwoAAAAA
            ANAMn101FPLXBAAAAAQAAAAMAAAAAAAAAAEAAACkgWoAAABfX01BQ09TWC8uX2FQSwUGAAAAAAQABADPAAAAmAAAAAAA
            """
        let bytes = Array(try #require(Data(base64Encoded: base64, options: .ignoreUnknownCharacters)))
        let reader = try ZIPReader(path: folder.file(bytes).path)
        var isPlain: [String: Bool] = [:]
        while let entry = try reader.nextEntry() { isPlain[entry.name] = entry.isPlainFile }
        let files: Files = ["d/a": Array("text".utf8), "__MACOSX/._a": Array("meta".utf8)]
        #expect(isPlain == ["d/a": true, "d/link": false, "__MACOSX/._a": true])
        #expect(try unzipped(bytes) == files)
    }

    @Test func aFileMarkedAsAFolderIsShown() async throws {
        var bytes = try await zipped(["a.txt": Array("hidden".utf8)], compressing: false)
        let directoryEntry = try #require(bytes.firstRange(of: Array("PK\u{1}\u{2}".utf8))).lowerBound
        // The high byte of the Unix mode, in the entry's external attributes.
        bytes[directoryEntry + 41] = 0x41
        let reader = try ZIPReader(path: folder.file(bytes).path)
        #expect(try reader.nextEntry()?.isPlainFile == false)
    }

    @Test func whatIsNoArchiveIsRefused() {
        #expect(throws: ZIPError.self) { _ = try ZIPReader(path: folder.path + "/missing") }
        #expect(throws: ZIPError.self) { try unzipped(Array("not a ZIP file".utf8)) }
    }

    @Test func anArchiveCutAnywhereIsRefused() async throws {
        let bytes = try await zipped(small, compressing: true)
        for count in 0..<bytes.count {
            #expect(throws: ZIPError.self, "\(count) bytes") { try unzipped(Array(bytes.prefix(count))) }
        }
    }

    @Test func changedContentFailsItsChecksum() async throws {
        var bytes = try await zipped(small, compressing: false)
        bytes.replace(Array("first".utf8), with: Array("worst".utf8))
        #expect(throws: ZIPError.self) { try unzipped(bytes) }
    }

    /// A damaged directory can rename, hide or empty a file, which no checksum covers.
    @Test(arguments: [false, true])
    func damageNeverYieldsOtherContent(compressing: Bool) async throws {
        var random = SeededRandom(seed: 2)
        let bytes = try await zipped(small, compressing: compressing)
        var contents = Set<[UInt8]>()
        for _ in 0..<500 {
            let damaged = random.mutated(bytes, with: ["PK\u{3}\u{4}", "PK\u{1}\u{2}", "\0\0\0\0"])
            if let files = try? unzipped(damaged) { contents.formUnion(files.values.filter { !$0.isEmpty }) }
        }
        #expect(contents == Set(small.values))
    }
}
