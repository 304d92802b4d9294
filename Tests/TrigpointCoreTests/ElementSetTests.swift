import TestRandom
import Testing
import TrigpointCore

struct ElementSetTests {
    /// An invented geostationary orbit, over the equator at 0° E.
    private let lines = [
        "1 A0001U 26001A   26001.00000000  .00000000  00000+0  00000+0 0  999",
        "2 A0001   0.0000   0.0000 0000000   0.0000 100.6609  1.00270000    1",
    ]

    private func checked(_ line: [UInt8]) -> [UInt8] {
        let sum = line.reduce(0) { $0 + ((48...57).contains($1) ? Int($1 - 48) : $1 == 45 ? 1 : 0) }
        return line + [UInt8(48 + sum % 10)]
    }

    private func file(name: String = "BEIDOU-3 G9\n", lineEnd: String = "\n") -> [UInt8] {
        Array(name.utf8) + lines.flatMap { checked(Array($0.utf8)) + lineEnd.utf8 }
    }

    @Test func aStationarySatelliteStaysOverItsPlace() throws {
        let set = try #require(ElementSet.all(in: file()).first)
        #expect(
            (set.noradID, set.constellation, set.epoch.description) == (100_001, .beidou, "2026-01-01T00:00:00.000Z"))
        for hours in [0, 7, 150] {
            #expect(try set.direction(from: place(0, 0), at: set.epoch + .hours(hours)).elevation > 89.7)
            let fromNorth = try set.direction(from: place(52, 0), at: set.epoch + .hours(hours))
            #expect(abs(fromNorth.azimuth - 180) < 0.3 && abs(fromNorth.elevation - 30.5) < 0.1)
        }
        #expect(try Sky([set], from: place(0, 180), at: set.epoch).satellites == [])
        #expect(try Sky([set], from: place(0, 0), at: set.epoch + .days(3)).elementAge == 3)
    }

    @Test func filesAreReadAsTheyAreSaved() throws {
        let files = [
            file(name: "\u{FEFF}0 BEIDOU-3 G9  \r\n\r\n", lineEnd: " \r\n"), file(name: "BEIDOU-3 G9\r", lineEnd: "\r"),
        ]
        let clean = try ElementSet.all(in: file())
        for bytes in files + [Array(clean[0].text.utf8)] { #expect(try ElementSet.all(in: bytes) == clean) }
        #expect(try ElementSet.all(in: file(name: "")).map(\.name) == ["100001"])
        let altered = file().replacing(Array("100.66".utf8), with: Array("101.66".utf8))
        #expect(
            #expect(throws: ElementSet.Failure.self) { try ElementSet.all(in: altered) }?.description
                == "Line 3 fails its checksum.")
    }

    @Test func garbageUnderAGoodChecksumIsRefusedOrGivesADirection() throws {
        var (random, count) = (SeededRandom(seed: 1), 0)
        for _ in 0..<3000 {
            let mutated = lines.map { line in
                var bytes = Array(line.utf8)
                bytes[random.integer(in: 0...67)] = random.pick(Array("0123456789999 .-+A\0".utf8))
                return checked(random.integer(in: 0...5) == 0 ? random.mutated(bytes, with: ["\n", "1 "]) : bytes)
            }
            guard let sets = try? ElementSet.all(in: mutated[0] + [10] + mutated[1]) else { continue }
            let time = Timestamp(milliseconds: random.pick([0, 1_800_000_000_000, 253_402_300_799_000]))
            for satellite in try Sky(sets, from: place(random.numberOrEnd(in: -90...90), 0), at: time).satellites {
                #expect((0..<360).contains(satellite.direction.azimuth) && satellite.direction.elevation <= 90)
                count += 1
            }
        }
        #expect(count > 100)
    }
}
