import Foundation
import TestRandom
import Testing

@testable import Recognition

struct GeometryTests {
    @Test(arguments: 1...20) func joinedBoxesCoverEveryOne(seed: Int) {
        var random = SeededRandom(seed: UInt64(seed))
        let boxes = (0..<random.integer(in: 1...300)).map { _ in
            let (left, top) = (random.number(in: -0.1...1), random.number(in: -0.1...1))
            return Box(
                left: left, top: top, right: left + random.number(in: 0...0.1), bottom: top + random.number(in: 0...0.1)
            )
        }
        let limit = random.integer(in: 1...100)
        let covers = Box.covering(boxes, atMost: limit)
        #expect(
            covers.count <= limit
                && covers.allSatisfy { $0.left >= 0 && $0.top >= 0 && $0.right <= 1 && $0.bottom <= 1 })
        for box in boxes.map(\.clipped) where box.area > 0 { #expect(covers.contains { $0.union(box) == $0 }) }
    }

    @Test(arguments: 1...20) func aStripFitsAPatchAtAnyAngle(seed: Int) throws {
        var random = SeededRandom(seed: UInt64(seed))
        let (angle, length, side) = (random.number(in: -1.5...1.5), random.number(in: 40...90), 128)
        let map = (0..<side * side).map { pixel -> Float in
            let (x, y) = (Double(pixel % side) + 0.5 - 64, Double(pixel / side) + 0.5 - 60)
            return abs(x * cos(angle) + y * sin(angle)) < length / 2 && abs(y * cos(angle) - x * sin(angle)) < 5
                ? 0.9 : 0
        }
        let strips = WritingFinder.cores(in: map, width: side)
        let strip = try #require(strips.count == 1 ? strips.first : nil)
        #expect(abs(atan2(strip.along.y, strip.along.x) - angle) < 0.03)
        #expect(abs(strip.length - length) < 2 && abs(strip.thickness - 10) < 2)
        #expect(abs(strip.centre.x - 64) < 1 && abs(strip.centre.y - 60) < 1)
    }

    @Test(arguments: 1...20) func aStoredVectorScoresAsItsFloatsDo(seed: Int) throws {
        var random = SeededRandom(seed: UInt64(seed))
        func unit() -> [Float] {
            let values = (0..<PictureVector.length).map { _ in Float(random.numberOrEnd(in: -1...1)) }
            let length = values.reduce(0) { $0 + $1 * $1 }.squareRoot()
            return values.map { $0 / length }
        }
        let (photo, other) = (unit(), unit())
        var table = VectorTable()
        table.append(try #require(PictureVector(base64: PictureVector(photo).base64)))
        for query in [photo, other] {
            let exact = zip(photo, query).reduce(0) { $0 + $1.0 * $1.1 }
            #expect(abs(table.scores(ofRows: [0], for: .init(query))[0] - exact) < 0.002)
        }
    }
}
