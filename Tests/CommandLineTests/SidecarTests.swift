import Foundation
import TestRandom
import Testing
import TrigpointKit

@testable import trigpoint

struct SidecarTests {
    private static let takeout = """
        {"description": "Hinge", "photoTakenTime": {"timestamp": "1746519300"},
         "geoData": {"latitude": 47.4, "longitude": 8.5, "altitude": 410}}
        """

    @Test func aDamagedTakeoutFileIsReadOrRefusedByName() throws {
        let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        defer { try? FileManager.default.removeItem(at: folder) }
        func facts(in bytes: [UInt8]) throws -> SidecarFacts? {
            try Data(bytes).write(to: folder.appending(path: "gate.jpg.json"))
            return try Sidecars(ofPhoto: folder.appending(path: "gate.jpg").path).facts()
        }

        let whole = try #require(try facts(in: Array(Self.takeout.utf8)))
        #expect((whole.latitude, whole.caption, whole.takenAt) == (47.4, "Hinge", Timestamp("2025-05-06T08:15:00Z")))

        var (random, readCount) = (SeededRandom(seed: 1), 0)
        let words = ["-", "1e999", "99999999999999999999", "null", "[", "\"", #"\u0000"#, #"\ud800"#]
        for _ in 0..<1500 {
            let read: SidecarFacts?
            do {
                read = try facts(in: random.mutated(Array(Self.takeout.utf8), with: words))
            } catch {
                #expect("\(error)".contains("gate.jpg.json"))
                continue
            }
            guard let read else { continue }
            readCount += 1
            #expect([read.latitude, read.longitude, read.altitude].allSatisfy { $0?.isFinite ?? true })
            #expect(read.caption?.contains("\0") != true)
        }
        #expect(readCount > 10)
    }
}
