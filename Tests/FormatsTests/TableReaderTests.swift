import Formats
import Foundation
import TestRandom
import Testing
import TrigpointCore

@testable import ZIP

struct TableReaderTests {
    private func rows(_ bytes: some Sequence<UInt8>, encoding: String = "UTF-8", sheet: String? = nil) throws
        -> [[String]]
    {
        let options = TableReader.Options(encoding: try #require(TextEncoding(encoding)), sheet: sheet)
        return try withFile(bytes) { file in
            let reader = try TableReader(file, options: options, scratchPath: file.path + "-texts")
            var rows: [[String]] = []
            while let more = try reader.next() { rows += more.map(\.cells) }
            return rows
        }
    }

    private func refusal(_ bytes: some Sequence<UInt8>, encoding: String = "UTF-8", sheet: String? = nil)
        -> FormatError?
    {
        #expect(throws: FormatError.self) { try rows(bytes, encoding: encoding, sheet: sheet) }
    }

    // MARK: Text

    @Test func textIsReadOnlyInTheEncodingThatIsGiven() throws {
        let lodz: [UInt8] = Array("town,n\n".utf8) + [0xA3, 0xF3, 0x64, 0x9F] + Array(",1".utf8)
        #expect(try rows(lodz, encoding: "windows-1250") == [["town", "n"], ["Łódź", "1"]])
        #expect(
            refusal(lodz)?.needs == .encoding && refusal(lodz)?.description.hasPrefix("Line 2 is not UTF-8") == true)
        #expect(refusal(try #require("a,b".data(using: .utf16)))?.needs == .encoding)
        #expect(
            refusal([0x61, 0x0A, 0x81], encoding: "windows-1252")?.description.hasPrefix("Line 2 is not windows-1252")
                == true)
        #expect(refusal([0xFF, 0xFE, 0x61, 0, 0x62], encoding: "UTF-16")?.needs == .encoding)
        #expect(["UTF-8//IGNORE", "klingon", ""].compactMap(TextEncoding.init).isEmpty)
    }

    @Test(arguments: ["", "x"]) func aCharacterMayLieAcrossTwoPieces(padding: String) throws {
        let table = [[padding + "a", "b"]] + repeatElement(["🏗🏗🏗", "é🏗🏗"], count: 12_000)
        let text = table.map { $0.joined(separator: "\t") }.joined(separator: "\n")
        #expect(try rows(#require(text.data(using: .utf16)), encoding: "UTF-16") == table)
    }

    // MARK: Workbooks

    private static let relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    private static let sheet = """
        <worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="C1" t="inlineStr"><is><t>a_x000D_b</t></is></c></row>
        <row r="2"><c r="A2" s="1"/></row><row r="4"><c s="1"><v>45783.427083333336</v></c><c s="2"><v>45783</v></c>
        <c s="1"><v>0.5</v></c><c><v>52.090699999999998</v></c><c s="3"><v>7</v></c><c s="4"><v>2.5</v></c><c t="b"><v>1</v></c>
        <c t="str"><f>A1</f><v>sum</v></c><c t="e"><v>#N/A</v></c></row></sheetData></worksheet>
        """

    private func workbook(sheet: [UInt8] = Array(sheet.utf8), properties: String = "") throws -> [UInt8] {
        func relations(_ parts: [(String, String)]) -> String {
            let items = parts.enumerated().map {
                #"<Relationship Id="r\#($0)" Type="\#(Self.relation)/\#($1.0)" Target="\#($1.1)"/>"#
            }
            return "<Relationships>\(items.joined())</Relationships>"
        }
        let parts = [
            "_rels/.rels": relations([("officeDocument", "xl/workbook.xml")]),
            "xl/_rels/workbook.xml.rels": relations([
                ("worksheet", "notes.xml"), ("worksheet", "/xl/data.xml"), ("sharedStrings", "texts.xml"),
                ("styles", "styles.xml"),
            ]),
            "xl/workbook.xml": """
            <workbook xmlns:r="\(Self.relation)">\(properties)<sheets><sheet name="Notes" state="hidden" r:id="r0"/>
            <sheet name="Data" r:id="r1"/></sheets></workbook>
            """,
            "xl/notes.xml": "<worksheet><sheetData><row><c><v>1</v></c></row></sheetData></worksheet>",
            "xl/texts.xml": "<sst><si><r><t>Łó</t></r><r><t>dź</t></r><rPh><t>guide</t></rPh></si></sst>",
            "xl/styles.xml": """
            <styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-407]d\\.m\\.yy h:mm"/><numFmt numFmtId="165" formatCode="000"/>
            <numFmt numFmtId="166" formatCode="[Red]0.0 &quot;days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
            <cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/><xf numFmtId="165"/><xf numFmtId="166"/></cellXfs></styleSheet>
            """,
        ]
        let zip = try ZIPWriter()
        for (name, bytes) in parts.map({ ($0, Array($1.utf8)) }).sorted(by: { $0.0 < $1.0 }) + [("xl/data.xml", sheet)]
        {
            try zip.beginFile(name, size: bytes.count, modified: Date(timeIntervalSince1970: 1e9), compressing: true)
            try zip.append(bytes)
        }
        try zip.finish()
        return zip.takeOutput()
    }

    @Test func aWorkbooksCellsReadAsTheyAreShown() throws {
        let values = ["2025-05-06T10:15:00", "2025-05-06", "12:00:00", "52.0907", "007", "2.5", "true", "sum", "#N/A"]
        #expect(try rows(workbook()) == [["Łódź", "", "a\nb"], values])
        #expect(try rows(workbook(properties: #"<workbookPr date1904="1"/>"#))[1][1] == "2029-05-07")
        #expect(try rows(workbook(), sheet: "notes") == [["1"]])
        #expect(
            refusal(try workbook(), sheet: "Other")?.description
                == "The workbook has no such sheet. It has “Notes”, “Data”.")
    }

    @Test func aWorkbookIsBounded() throws {
        let sheets = [
            #"<w><row><c r="XFD1"><v>1</v></c></row></w>"#: "more than 1000 columns",
            #"<w><row><c t="s"><v>9</v></c></row></w>"#: "refers to a text that it lacks",
            #"<!DOCTYPE w [<!ENTITY a "b">]><w/>"#: "DOCTYPE",
            "<w><row><c><v>\(String(repeating: "x", count: 1_000_001))</v></c></row></w>": "1000000 bytes",
        ]
        for (sheet, cause) in sheets {
            #expect(refusal(try workbook(sheet: Array(sheet.utf8)))?.description.contains(cause) == true)
        }
        #expect(refusal(try workbook().dropLast(200))?.description.contains("damaged") == true)
        #expect(refusal([0xD0, 0xCF, 0x11, 0xE0, 0])?.description.contains(".xls") == true)
    }

    @Test func aDamagedWorkbookIsReadOrRefused() throws {
        var random = SeededRandom(seed: 1)
        let words = [
            "-1", "1e308", "99999999999999999999", "nan", #" r="ZZZZ9""#, #" s="-1""#, #" t="s""#, "<row>", "</c>",
            "_x0000_",
        ]
        var readCount = 0
        for round in 0..<400 {
            let bytes =
                round.isMultiple(of: 4)
                ? random.mutated(try workbook(), with: words)
                : try workbook(sheet: random.mutated(Array(Self.sheet.utf8), with: words))
            do { readCount += try rows(bytes).isEmpty ? 0 : 1 } catch is FormatError {}
        }
        #expect(readCount > 10)
    }

    @Test(arguments: 0..<10 as Range<UInt64>) func aWorkbookComesBackAsItWasWritten(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let atoms = ["a", "é", "🏗", " ", "=1+1", "<b>", "&", "\"", "\n", "_x0041_", "\t"]
        let table: [[(cell: WorkbookWriter.Cell, text: String)]] = (0..<30).map { _ in
            let text = "x" + (0..<random.integer(in: 0...5)).map { _ in random.pick(atoms) }.joined()
            let thousandths = random.integer(in: -999_999...999_999) * 10 + 1
            let time = LocalTime(
                Timestamp(
                    milliseconds: Int64(random.integer(in: 0...40_000) * 86_400 + random.integer(in: 1...86_399)) * 1000
                ), at: .utc)
            return [
                (.text(text), text), (.number(Double(thousandths) / 1000), String(Double(thousandths) / 1000)),
                (.time(time), time.description), (.date(time.date), time.date.description), (.flag(true), "true"),
            ]
        }
        let bytes = try withFile([]) { file in
            let writer = try WorkbookWriter(
                path: file.path, scratchFolder: FileManager.default.temporaryDirectory.path, sheetName: "Rows",
                columns: ["a", "b", "c", "d", "e"])
            for row in table { try writer.add(row.map(\.cell)) }
            try writer.finish()
            return try file.read(upTo: 1 << 20)
        }
        #expect(try Array(rows(bytes).dropFirst()) == table.map { $0.map(\.text) })
    }
}
