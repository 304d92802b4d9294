import Imaging
import ONNX

/// Finds lines of writing with PP-OCR's detector, which marks the core of each line in a map of probabilities.
struct WritingFinder {
    /// The large copy finds small writing, and the small copy large or blurred writing.
    private static let passes = [(area: 1280 * 960, maxScale: 2.0), (area: 640 * 480, maxScale: 1.0)]
    private static let partArea = 512 * 384
    private static let minProbability: Float = 0.2
    private static let minMeanProbability: Float = 0.4
    /// How far a core is grown, as a multiple of its area over its perimeter.
    private static let growth = 1.6

    let session: Session

    /// Returns the lines of each pass, the largest first. Most lines are found by both.
    func find(in picture: ScaledCopies) throws -> [Strip] {
        try Self.passes.flatMap { try find(in: picture, area: $0.area, maxScale: $0.maxScale) }
    }

    /// Looks at one part of a picture by itself.
    func find(in part: Box, of picture: RGBPicture) throws -> [Strip] {
        func span(_ start: Double, _ end: Double, of side: Int) -> Range<Int> {
            Int(start * Double(side))..<Int((end * Double(side)).rounded(.up))
        }
        let (box, size) = (part.clipped, picture.size)
        guard box.area > 0 else { return [] }
        let (columns, rows) = (span(box.left, box.right, of: size.width), span(box.top, box.bottom, of: size.height))
        let copies = ScaledCopies(of: try picture.cropped(toColumns: columns, rows: rows))
        return try find(in: copies, area: Self.partArea, maxScale: 2).map { found in
            var strip = found
            strip.centre += Strip.Point(Double(columns.lowerBound), Double(rows.lowerBound))
            return strip
        }
    }

    private func find(in picture: ScaledCopies, area: Int, maxScale: Double) throws -> [Strip] {
        let scaled = try picture.copy(withArea: area, maxScale: maxScale)
        let canvas = scaled.size.padded
        let map = try session.run(
            [("x", Tensor(scaled, on: canvas, .bgr, range: -1...1, in: session.runtime))], for: ["fetch_name_0"])[0]
        let scale = Double(picture.original.size.longSide) / Double(scaled.size.longSide)
        return withExtendedLifetime(map) { Self.cores(in: Array(map.floats), width: canvas.width) }.map { core in
            let border = Self.growth * core.length * core.thickness / (core.length + core.thickness)
            return Strip(
                centre: core.centre * scale, along: core.along, length: (core.length + border) * scale,
                thickness: (core.thickness + border) * scale)
        }.sorted { $0.thickness > $1.thickness }
    }

    /// Returns a strip around each connected patch of likely pixels.
    static func cores(in probabilities: consuming [Float], width: Int) -> [Strip] {
        var map = probabilities
        return map.withUnsafeMutableBufferPointer { map in
            var (strips, seed) = ([Strip](), 0)
            while let found = map[seed...].firstIndex(where: { $0 > minProbability }) {
                var (patch, next, sum) = ([found], 0, map[found])
                (map[found], seed) = (0, found)
                while next < patch.count {
                    let (pixel, column) = (patch[next], patch[next] % width)
                    func visit(_ other: Int) {
                        guard other >= 0, other < map.count, map[other] > minProbability else { return }
                        patch.append(other)
                        sum += map[other]
                        map[other] = 0
                    }
                    visit(pixel - width)
                    visit(pixel + width)
                    if column > 0 { visit(pixel - 1) }
                    if column + 1 < width { visit(pixel + 1) }
                    next += 1
                }
                guard patch.count >= 8, sum / Float(patch.count) >= minMeanProbability else { continue }
                strips.append(Strip(around: patch.map { (Double($0 % width), Double($0 / width)) }))
            }
            return strips
        }
    }
}
