import Formats
import Foundation
import TestRandom
import Testing

struct JSONWriterTests {
    private indirect enum Value: Codable, Equatable {
        case text(String)
        case number(Double)
        case whole(Int64, flag: Bool?)
        case list([Value?])
        case object([String: Value])
        case nothing
    }

    private func value(_ random: inout SeededRandom, depth: Int) -> Value {
        func text() -> String {
            (0..<random.integer(in: 0...5)).map { _ in
                random.pick(["\"", "\\", "\n", "\0", "\u{1F}", "[", "{", "é", "𝒥", "/"])
            }
            .joined()
        }
        switch random.integer(in: 0...(depth > 0 ? 5 : 3)) {
        case 0: return .text(text())
        case 1:
            return .number(random.pick([0, -3, 1e15, 1e-300, .greatestFiniteMagnitude, random.number(in: -180...180)]))
        case 2: return .whole(random.pick([.min, 0, .max]), flag: random.pick([nil, true, false]))
        case 3: return .nothing
        case 4: return .list((0..<random.integer(in: 0...3)).map { $0 == 1 ? nil : value(&random, depth: depth - 1) })
        default:
            let keys = (0..<random.integer(in: 0...3)).map { _ in text() }
            return .object(keys.reduce(into: [:]) { $0[$1] = value(&random, depth: depth - 1) })
        }
    }

    @Test func foundationReadsBackWhatWasWritten() throws {
        var random = SeededRandom(seed: 1)
        for _ in 0..<500 {
            let value = value(&random, depth: 4)
            #expect(try JSONDecoder().decode(Value.self, from: Data(value.fastJSONBytes())) == value)
        }
    }

    @Test func numbersAreShortAndFinite() throws {
        #expect(try [2, 0.1, -0.0].fastJSONBytes() == Array("[2,0.1,0]".utf8))
        #expect(throws: (any Error).self) { try [Double.nan].fastJSONBytes() }
    }
}
