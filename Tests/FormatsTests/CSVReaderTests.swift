import Formats
import Testing

struct CSVReaderTests {
    private func rows(_ bytes: some Sequence<UInt8>, with reader: CSVReader = CSVReader()) throws -> [TableRow] {
        var reader = reader
        return try reader.read(Array(bytes)) + reader.finish()
    }

    @Test(arguments: [
        "a,b\nc,d", "a,b\r\nc,d\r\n", "a,b\rc,d\r", "a;b\nc;d", "a\tb\nc\td", "\u{FEFF}a,b\nc,d", "sep=;\r\na;b\nc;d",
        "\"sep=,\"\na,b\nc,d", "\n\na,b\n,\n \nc,d\n\n", "\"a\",\"b\"\n\"c\", \"d\" ", "a,\"b\"\t\nc,\"d\"\t\n",
        "a,b\u{8F}\nc\u{1B},d\n\u{1A}",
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

    @Test(
        arguments: [
            (Array("a\nbc\0".utf8), CSV.Failure.notText(line: 2)),
            (Array("a\n\"b\nc".utf8), .unclosedQuote(line: 2)), (Array("a\n\n\"b\"c".utf8), .textAfterQuote(line: 3)),
            (Array("sep=|\na|b".utf8), .unknownSeparator), ([0xC3, 0xA9, 0x0A, 0xE9], .notText(line: 2)),
            (Array("a\n1,2,3,4".utf8), .tooManyColumns(line: 2, limit: 3)),
            (Array("a\n\"12345\n67890".utf8), .rowTooLong(line: 2, limit: 10)),
        ] as [([UInt8], CSV.Failure)])
    func namesTheFaultAndItsLine(bytes: [UInt8], failure: CSV.Failure) {
        let reader = CSVReader(limits: TableLimits(maxRowBytes: 10, maxColumns: 3))
        #expect(throws: failure) { try rows(bytes, with: reader) }
    }
}
