import Formats
import TestRandom
import Testing
import TrigpointCore

struct WrittenCellTests {
    @Test(arguments: [
        "-4.5", "-4,5", "−4.5", "4.5 W", "w4,5", "4°30'W", "4° 30′ 00,0″ W", "W 4 30.0", "-4:30:00", "-4.5E+00",
        "4º30’00''W", "-4.5°",
    ])
    func aLongitudeIsReadHoweverItIsWritten(text: String) throws {
        #expect(try WrittenDegrees.longitude.read(text) == -4.5)
    }

    @Test(arguments: [
        ("91", "from -90 to 90"), ("42.286.925", "not in degrees"), ("42 E", "swapped"), ("-42 S", "both"),
        ("42°61'", "60 or more"),
        ("nan", "not in degrees"), ("42.5 30", "not in degrees"), ("1E+999", "from -90 to 90"), ("N", "not in degrees"),
    ])
    func aBadLatitudeNamesItsCause(text: String, cause: String) {
        #expect(
            #expect(throws: CellComplaint.self) { try WrittenDegrees.latitude.read(text) }?.description.contains(cause)
                == true)
    }

    @Test(arguments: [
        "2013-11-22 15:41:00", "2013-11-22T15:41", "22.11.2013 15:41", "22/11/2013 15:41:00.000", "11/22/2013 3:41 PM",
        "2013:11:22 15:41:00",
        "Friday, November 22nd, 2013 at 3:41 p.m.", "22-Nov-2013 15:41", "2013/11/22, 15:41",
    ])
    func aLocalTimeIsReadHoweverItIsWritten(text: String) throws {
        #expect(try WrittenTime(text) == LocalTime("2013-11-22T15:41:00").map(WrittenTime.local))
    }

    @Test(arguments: [
        "2013-11-22T15:41:00Z", "2013-11-22 16:41+0100", "2013-11-22 10:11 -05:30", "Fri, 22 Nov 2013 15:41:00 GMT",
        "1385134860", "1385134860000", "2013-11-22 17:41:00+02",
    ])
    func aMomentIsReadHoweverItIsWritten(text: String) throws {
        #expect(try WrittenTime(text) == .moment(Timestamp(milliseconds: 1_385_134_860_000)))
    }

    @Test func aDateThatReadsBothWaysNeedsAnOrder() throws {
        #expect(throws: WrittenTime.ambiguity) { try WrittenTime("03/04/2026") }
        #expect(try WrittenTime("03/04/2026", order: .monthFirst) == WrittenTime("20260304"))
        for text in ["31.05.26 14:30", "31-May-26 14:30", "31/5/26, 14:30"] {
            #expect(try WrittenTime(text, order: .dayFirst) == WrittenTime("2026-05-31 14:30"))
        }
        #expect(
            ["13/04/2026 10:00", "04-13-2026", "03/04/2026", "13.04.2026"].map(WrittenTime.order) == [
                .dayFirst, .monthFirst, nil, nil,
            ])
        for text in ["41590.65", "31/02/2026", "12/11/13", "2026-01-01 25:00", "2026-01-01 10:00 CET"] {
            #expect(throws: CellComplaint.self) { try WrittenTime(text) }
        }
    }

    @Test func noTextTrapsOrLeavesTheGlobe() {
        var random = SeededRandom(seed: 1)
        let pieces = [
            "0", "1", "59", "2013", "9223372036854775807", ":", "-", "+", ".", ",", "/", " ", "°", "'", "N", "E", "T",
            "pm", "utc", "٣", "½",
        ]
        for _ in 0..<5000 {
            let text = (0..<random.integer(in: 1...10)).map { _ in random.pick(pieces) }.joined()
            _ = (try? WrittenTime(text), WrittenTime.order(shownBy: text))
            #expect(abs((try? WrittenDegrees.latitude.read(text)) ?? 0) <= 90)
        }
    }
}
