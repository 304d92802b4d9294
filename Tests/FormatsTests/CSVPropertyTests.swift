import Formats
import Foundation
import TestRandom
import Testing

struct CSVPropertyTests {
    private func cells(in bytes: [UInt8], _ random: inout SeededRandom) throws(CSV.Failure) -> [[String]] {
        var (reader, rest, rows) = (CSVReader(), bytes[...], [TableRow]())
        while !rest.isEmpty {
            let piece = rest.prefix(random.integer(in: 1...40))
            rows += try reader.read(Array(piece))
            rest = rest.dropFirst(piece.count)
        }
        return try (rows + reader.finish()).map(\.cells)
    }

    @Test(arguments: 0..<40 as Range<UInt64>)
    func aTableComesBackAsItWasWritten(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let atoms = ["a", "é", "中", "🏗", " ", ",", ";", "\t", "\"", "\n"]
        let width = random.integer(in: 2...4)
        // Some tables are longer than the reader's first sample.
        let table = (0..<random.pick([1, 5, 900])).map { _ in
            (0..<width).map { _ in "x" + (0..<random.integer(in: 0...5)).map { _ in random.pick(atoms) }.joined() }
        }
        let (separator, lineEnd) = (random.pick([",", ";", "\t"]), random.pick(["\n", "\r\n", "\r"]))
        func written(_ cell: String) -> String {
            cell.contains { ",;\t\"\n".contains($0) } ? "\"\(cell.replacing("\"", with: "\"\""))\"" : cell
        }
        let text = table.map { $0.map(written).joined(separator: separator) }.joined(separator: lineEnd)
        let bytes = Array((random.pick(["", "\u{FEFF}"]) + text).utf8)
        #expect(try cells(in: bytes, &random) == table)
    }

    @Test func noiseIsReadOrRefusedTheSameInAnyPieces() {
        var random = SeededRandom(seed: 1)
        let alphabet = Array("a,;\t\"\r\n sep=".utf8) + [0, 0xFF, 0xFE, 0xC3, 0xA9, 0xD8, 0x81]
        for _ in 0..<1000 {
            let bytes = (0..<random.integer(in: 0...60)).map { _ in random.pick(alphabet) }
            var whole = CSVReader()
            let expected = try? (whole.read(bytes) + whole.finish()).map(\.cells)
            #expect((try? cells(in: bytes, &random)) == expected)
        }
    }
}
