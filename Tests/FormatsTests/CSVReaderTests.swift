import Formats
import Testing

struct CSVReaderTests {
    private func rows(_ bytes: some Sequence<UInt8>, with reader: CSVReader = CSVReader()) throws -> [CSV.Row] {
        var reader = reader
        return try reader.read(Array(bytes)) + reader.finish()
    }

    @Test(arguments: [
        "a,b\nc,d", "a,b\r\nc,d\r\n", "a,b\rc,d\r", "a;b\nc;d", "a\tb\nc\td", "\u{FEFF}a,b\nc,d", "sep=;\r\na;b\nc;d",
        "\"sep=,\"\na,b\nc,d", "\n\na,b\n,\n \nc,d\n\n", "\"a\",\"b\"\n\"c\", \"d\" ",
    ])
    func readsOneTableHoweverItWasSaved(text: String) throws {
        #expect(try rows(text.utf8).map(\.cells) == [["a", "b"], ["c", "d"]])
    }

    @Test func keepsWhatIsQuotedAndCountsItsLines() throws {
        let read = try rows("sep=,\n\"a,\"\"b\"\"\r\nc\",12\" pipe\n\nd,".utf8)
        #expect(read.map(\.cells) == [["a,\"b\"\nc", "12\" pipe"], ["d", ""]])
        #expect(read.map(\.line) == [2, 5])
    }

    @Test func takesNoDecimalCommaForASeparator() throws {
        #expect(try rows("beam;1,5\npost;2,5".utf8).map(\.cells) == [["beam", "1,5"], ["post", "2,5"]])
        #expect(try rows("a,b".utf8, with: CSVReader(separator: .absent)).map(\.cells) == [["a,b"]])
    }

    @Test func readsWindows1252() throws {
        #expect(try rows([0x61, 0x0A, 0xE9, 0x2C, 0x80, 0x2C]).map(\.cells) == [["a"], ["é", "€", ""]])
    }

    @Test(
        arguments: [
            (Array("PK\u{3}\u{4}".utf8), CSV.Failure.workbook), (Array("a\nbc\0".utf8), .notText(line: 2)),
            (Array("a\n\"b\nc".utf8), .unclosedQuote(line: 2)), (Array("a\n\n\"b\"c".utf8), .textAfterQuote(line: 3)),
            (Array("sep=|\na|b".utf8), .unknownSeparator), ([0xC3, 0xA9, 0x0A, 0xE9], .badEncoding(.utf8, line: 2)),
            ([0xFF, 0xFE, 0x0A, 0, 0, 0xDC], .badEncoding(.utf16, line: 2)),
            ([0xFF, 0xFE, 0x61], .badEncoding(.utf16, line: 1)),
            (Array("a\n1,2,3,4".utf8), .tooManyColumns(line: 2, limit: 3)),
            (Array("a\n\"12345\n67890".utf8), .rowTooLong(line: 2, limit: 10)),
        ] as [([UInt8], CSV.Failure)])
    func namesTheFaultAndItsLine(bytes: [UInt8], failure: CSV.Failure) {
        let reader = CSVReader(limits: CSV.Limits(maxRowBytes: 10, maxColumns: 3))
        #expect(throws: failure) { try rows(bytes, with: reader) }
    }
}
