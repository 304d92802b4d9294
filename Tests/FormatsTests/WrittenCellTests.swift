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
        #expect(try DegreesParser.longitude.read(text) == -4.5)
    }

    @Test(arguments: [
        ("91", "from -90 to 90"), ("42.286.925", "not in degrees"), ("42 E", "swapped"), ("-42 S", "both"),
        ("42°61'", "60 or more"),
        ("nan", "not in degrees"), ("42.5 30", "not in degrees"), ("1E+999", "from -90 to 90"), ("N", "not in degrees"),
    ])
    func aBadLatitudeNamesItsCause(text: String, cause: String) {
        #expect(
            #expect(throws: CellError.self) { try DegreesParser.latitude.read(text) }?.description.contains(cause)
                == true)
    }

    @Test(arguments: [
        "2013-11-22 15:41:00", "2013-11-22T15:41", "22.11.2013 15:41", "22/11/2013 15:41:00.000", "11/22/2013 3:41 PM",
        "2013:11:22 15:41:00",
        "Friday, November 22nd, 2013 at 3:41 p.m.", "22-Nov-2013 15:41", "2013/11/22, 15:41",
    ])
    func aLocalTimeIsReadHoweverItIsWritten(text: String) throws {
        #expect(try ParsedTime(text) == LocalTime("2013-11-22T15:41:00").map(ParsedTime.local))
    }

    @Test(arguments: [
        "2013-11-22T15:41:00Z", "2013-11-22 16:41+0100", "2013-11-22 10:11 -05:30", "Fri, 22 Nov 2013 15:41:00 GMT",
        "1385134860", "1385134860000", "2013-11-22 17:41:00+02",
    ])
    func aMomentIsReadHoweverItIsWritten(text: String) throws {
        #expect(try ParsedTime(text) == .moment(Timestamp(milliseconds: 1_385_134_860_000)))
    }

    @Test func aDateThatReadsBothWaysNeedsAnOrder() throws {
        #expect(throws: ParsedTime.ambiguity) { try ParsedTime("03/04/2026") }
        #expect(try ParsedTime("03/04/2026", order: .monthFirst) == ParsedTime("20260304"))
        for text in ["31.05.26 14:30", "31-May-26 14:30", "31/5/26, 14:30"] {
            #expect(try ParsedTime(text, order: .dayFirst) == ParsedTime("2026-05-31 14:30"))
        }
        #expect(
            ["13/04/2026 10:00", "04-13-2026", "03/04/2026", "13.04.2026"].map(ParsedTime.order) == [
                .dayFirst, .monthFirst, nil, nil,
            ])
        for text in ["41590.65", "31/02/2026", "12/11/13", "2026-01-01 25:00", "2026-01-01 10:00 CET"] {
            #expect(throws: CellError.self) { try ParsedTime(text) }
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
            _ = (try? ParsedTime(text), ParsedTime.order(shownBy: text))
            #expect(abs((try? DegreesParser.latitude.read(text)) ?? 0) <= 90)
        }
    }
}
