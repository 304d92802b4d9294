import Formats
import TestRandom
import Testing
import TrigpointCore

struct ElementFileTests {
    /// An invented satellite, written as CelesTrak writes OMM.
    private let csv = """
        OBJECT_NAME,OBJECT_ID,EPOCH,MEAN_MOTION,ECCENTRICITY,INCLINATION,RA_OF_ASC_NODE,ARG_OF_PERICENTER,\
        MEAN_ANOMALY,EPHEMERIS_TYPE,CLASSIFICATION_TYPE,NORAD_CAT_ID,BSTAR
        GPS III-11,2026-201A,2026-02-01T06:00:00.000000,2.00562768,.00123456,55.1,9.25,180,359.9,0,U,100123,.1E-3

        """

    private func sets(_ text: String) throws(FormatError) -> [ElementSet] { try ElementFile.sets(in: Array(text.utf8)) }

    @Test func aRowBecomesTheSameSetAsItsTLE() throws {
        let set = try #require(sets(csv).first)
        #expect(set.noradID == 100_123 && set.constellation == .gps)
        #expect(set.epoch.description == "2026-02-01T06:00:00.000Z")
        #expect(set.text.contains("2 A0123  55.1000   9.2500 0012346 180.0000 359.9000  2.00562768"))
        let german = csv.replacing(",", with: ";").replacing(/\.(?!000000)/, with: ",")
        for text in [set.text, german, "\u{FEFF}Orbits\r\n" + csv, csv.replacing("MEAN_MOTION", with: "Mean motion")] {
            #expect(try sets(text) == [set])
        }
        #expect(try sets(csv + csv) == [set, set])
    }

    @Test(arguments: [
        ("55.1", "255.1", "Line 2 has no valid INCLINATION"), ("T06:00:00.000000", "", "Line 2 has no EPOCH"),
        ("RA_OF_ASC_NODE", "NODE", "The file has no column RA_OF_ASC_NODE"),
    ])
    func aFaultIsNamed(good: String, bad: String, message: String) {
        let error = #expect(throws: FormatError.self) { try sets(csv.replacing(good, with: bad)) }
        #expect(error?.description.hasPrefix(message) == true)
    }

    @Test func damageIsRefusedOrGivesSetsThatPhonesCanRead() throws {
        var (random, count) = (SeededRandom(seed: 1), 0)
        for _ in 0..<1000 {
            let bytes = random.mutated(Array(csv.utf8), with: [",", "\n", "\"", "-", "nan", "1e99", "9999", "é"])
            for set in (try? ElementFile.sets(in: bytes)) ?? [] {
                #expect(try ElementSet.all(in: Array(set.text.utf8)).map(\.epoch) == [set.epoch])
                count += 1
            }
        }
        #expect(count > 30)
    }
}
