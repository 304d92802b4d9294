import TestRandom
import Testing
import TrigpointCore

struct NMEATests {
    private func sentence(_ content: some Sequence<UInt8>) -> [UInt8] {
        let sum = String(Int(content.reduce(0, ^)) + 256, radix: 16).dropFirst()
        return Array("$".utf8) + content + Array("*\(sum)\r\n".utf8)
    }

    private func moment(_ time: String, talker: String = "GN") -> [String] {
        [
            "\(talker)RMC,\(time),A,1832.7255,S,07019.8734,W,0.0,,311226,,,R",
            "\(talker)GGA,\(time),1832.7255,S,07019.8734,W,4,14,0.8,-3.5,M,30,M,,", "GNGSA,A,3,05,,,,,,,,,,,,1,1,1,3",
            "GAGSV,1,1,02,05,40,100,44,09,10,200,,7", "GPGSV,1,1,03,05,60,020,38,76,48,226,32,46,30,180,40",
            "\(talker)GST,\(time),1,1,1,0,0.03,0.04,0.1",
        ]
    }

    private func fixes(in bytes: [UInt8]) -> [ReceiverFix] {
        var reader = NMEAReader()
        return reader.read(bytes) + reader.finish()
    }

    @Test(arguments: ["GP", "GN", "BD", "II"]) func sentencesOfOneMomentMakeOneFix(talker: String) throws {
        var reader = NMEAReader()
        let fixes = reader.read(moment("235959.25", talker: talker).flatMap { sentence($0.utf8) }) + reader.finish()
        let fix = try #require(fixes.first)
        #expect(fixes.count == 1 && fix.time?.description == "2026-12-31T23:59:59.250Z")
        #expect(try fix.position.distance(to: place(-18.545425, -70.331223)) < 0.1)
        #expect(
            (fix.quality, fix.satellitesUsed, fix.altitude) == (.rtkFixed, 14, -3.5) && abs(fix.accuracy - 0.05) < 1e-9)
        let satellites = reader.satellites.all.map { "\($0.constellation) \($0.number) \($0.isHeard) \($0.isUsed)" }
        #expect(
            satellites == ["galileo 5 true true", "galileo 9 false false", "gps 5 true false", "glonass 12 true false"])
    }

    @Test func whatIsVoidDamagedOrAMakersOwnIsNoFix() {
        let good = "GPRMC,120000,A,4807.038,N,01131.000,E,,,230394,,"
        #expect(fixes(in: sentence(good.utf8)).first?.date?.year == 1994)
        for (old, new) in [
            (",A,", ",V,"), ("GPRMC", "PGRMC"), ("4807", "4867"), ("4807", "9107"), (",N,", ",,"), ("120000", "250000"),
        ] {
            #expect(fixes(in: sentence(good.replacing(old, with: new).utf8)) == [], "\(new)")
        }
        #expect(fixes(in: sentence(good.utf8).replacing(Array("4807".utf8), with: Array("4808".utf8))) == [])
    }

    @Test func aFixWithNoDateTakesTheNearestDay() throws {
        let fix = try #require(fixes(in: sentence(moment("235959")[1].utf8)).first)
        #expect(
            try fix.time(near: #require(Timestamp("2027-01-01T00:00:05Z"))).description == "2026-12-31T23:59:59.000Z")
    }

    @Test func aLiveReaderGivesAFixWithItsLastSentenceAndForgetsLostSatellites() {
        var reader = NMEAReader(isLive: true)
        let counts = ["120000", "120001", "120002"].map { reader.read(moment($0).flatMap { sentence($0.utf8) }).count }
        #expect(counts == [0, 2, 1])
        _ = reader.read(sentence(moment("120100")[0].utf8))
        #expect(reader.satellites.all == [])
    }

    @Test func neitherCutsNorBinaryDataBetweenSentencesChangeTheFixes() {
        var random = SeededRandom(seed: 1)
        let sentences = (10..<20).flatMap { moment("1200\($0)") }.map { sentence($0.utf8) }
        for _ in 0..<10 {
            var reader = NMEAReader()
            let noisy = sentences.flatMap {
                random.bytes(random.integer(in: 0...40)) + $0.dropLast(random.pick([0, 2]))
            }
            #expect(
                random.pieces(of: noisy).flatMap { reader.read($0) } + reader.finish()
                    == fixes(in: sentences.flatMap(\.self)))
        }
    }

    @Test func garbageUnderAGoodChecksumGivesOnlySoundFixes() {
        var (random, reader, count) = (SeededRandom(seed: 2), NMEAReader(isLive: true), 0)
        for index in 0..<6000 {
            let content = Array(moment("1200\(10 + index / 6 % 40)")[index % 6].utf8)
            for fix in reader.read(
                sentence(random.mutated(content, with: [",", "-", "99999999999999999999", ".", "1e9"])))
            {
                #expect(fix.accuracy > 0 && fix.accuracy.isFinite && (0..<86_401_001).contains(fix.timeOfDay))
                count += 1
            }
        }
        #expect(count > 100 && reader.satellites.all.count <= 163)
    }
}
