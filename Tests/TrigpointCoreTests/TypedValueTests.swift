import TestRandom
import Testing
import TrigpointCore

struct TypedValueTests {
    private func outcome(_ read: () throws -> some CustomStringConvertible) -> String {
        do { return try read().description } catch { return "\(error)" }
    }

    @Test func spacesAreThoseOfUnicode() {
        let all = (0...0x10FFFF).lazy.compactMap(Unicode.Scalar.init).map(Character.init)
        #expect(all.first { $0.isSpace != $0.isWhitespace } == nil)
    }

    @Test(
        arguments: [
            ("12,5", 12.5), (" 12.5 ", 12.5), ("−3", -3), ("+7", 7), (",5", 0.5), ("5.", 5), ("0,125", 0.125),
            ("1.234", 1.234), ("1234,567", 1234.567), ("1 234,5", 1234.5), ("1.234,5", 1234.5), ("1,234.5", 1234.5),
            ("1'234'567", 1_234_567), ("1,234,567", 1_234_567), ("1.234.567", 1_234_567), ("007", 7), ("-0", 0),
            ("0.1000000000000000000000000", 0.1), ("999999999999999", 999_999_999_999_999),
        ] as [(String, Double)])
    func aNumberIsReadAsMeant(text: String, number: Double) throws {
        #expect(try Double(typed: text).bitPattern == number.bitPattern)
    }

    @Test(arguments: [
        "", "-", ".", "12 kg", "1e5", "NaN", "inf", "1,2,3", "1.2.3", "12 34", "1,23.4", "1 234.567,8", "٣",
    ])
    func whatIsNoNumberIsRefused(text: String) {
        #expect(outcome { try Double(typed: text) } == "must be a number, such as 12.5")
    }

    @Test func aNumberThatCannotBeKnownOrKeptIsRefusedWithTheCause() {
        #expect(
            outcome { try Double(typed: "1,234") } == "is ambiguous: “1,234” can mean 1234 or 1.234. Write one of these"
        )
        #expect(outcome { try Double(typed: "9007199254740993") } == "must have at most 15 digits")
    }

    @Test func numbersAgreeWithTheStandardLibrary() throws {
        var random = SeededRandom(seed: 4)
        for _ in 0..<2000 {
            let (whole, fraction) = (random.integer(in: 1000...99_999_999), random.integer(in: 0...9_999_999))
            #expect(
                try Double(typed: "-\(whole)\(random.pick([".", ","]))\(fraction)") == Double("-\(whole).\(fraction)"))
        }
    }

    @Test(arguments: [
        "2026-12-31", "31.12.2026", " 31. 12. 2026 ", "31/12/2026", "12/31/2026", "31-12-2026", "2026/12/31",
        "31 Dec 2026", "December 31, 2026", "31-DEC-2026",
    ])
    func aDateIsReadAsMeant(text: String) { #expect(outcome { try CalendarDate(typed: text) } == "2026-12-31") }

    @Test(arguments: [
        ("3.4.2026", "2026-04-03"), ("04/04/2026", "2026-04-04"), ("2026-3-4", "2026-03-04"),
        ("03/04/2026", "is ambiguous: “03/04/2026” can mean 3 April or 4 March. Write 2026-04-03 or 2026-03-04"),
        ("31.12.26", "must have a year of four digits, as in 2026-12-31"),
        ("29.02.2026", "names a day that does not exist"), ("2026-31-12", "names a day that does not exist"),
        ("tomorrow", "must be a date, such as 2026-12-31"), ("1 Ju 2026", "must be a date, such as 2026-12-31"),
    ])
    func aDoubtfulDateIsNeverGuessed(text: String, expected: String) {
        #expect(outcome { try CalendarDate(typed: text) } == expected)
    }

    @Test func whateverIsAcceptedReadsTheSameAgain() throws {
        var random = SeededRandom(seed: 5)
        let pieces = ["0", "1", "12", "31", "999", "2026", ".", ",", "/", "-", " ", "dec", "\u{301}", "中", "\0"]
        var accepted = 0
        for _ in 0..<20_000 {
            let text = (0...random.integer(in: 0...5)).map { _ in random.pick(pieces) }.joined()
            if let date = try? CalendarDate(typed: text) {
                #expect(try CalendarDate(typed: date.description) == date)
            } else if let number = try? Double(typed: text), number == 0 || abs(number) > 1e-4 {
                #expect(try Double(typed: FieldValue.number(number).description) == number, "\(text)")
                accepted += 1
            }
        }
        #expect(accepted > 1000)
    }
}
