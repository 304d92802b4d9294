import Imaging
import ONNX

/// Finds lines of writing with PP-OCR's detector, which marks the core of each line in a map of probabilities.
struct WritingFinder {
    /// Writing is looked for in the whole preview, because the public can read whatever is legible there. A small picture
    /// is enlarged towards this area.
    private static let fineArea = 1280 * 960
    /// A smaller copy finds large or blurred writing.
    private static let coarseArea = 800 * 600
    /// The longest side of a tile without its overlap. It bounds the memory.
    private static let tileSide = 1024
    private static let tileOverlap = 32
    private static let partArea = 512 * 384
    private static let minProbability: Float = 0.2
    private static let minMeanProbability: Float = 0.4
    /// How far a core is grown, as a multiple of its area over its perimeter.
    private static let growth = 1.6

    let session: Session

    /// Returns the lines of each pass, the largest first. Most lines are found by both.
    func find(in picture: ScaledCopies) throws -> [Strip] {
        try find(in: picture, area: max(Self.fineArea, picture.original.size.area), maxScale: 2)
            + find(in: picture, area: Self.coarseArea, maxScale: 1)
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
        let scale = Double(picture.original.size.longSide) / Double(scaled.size.longSide)
        return try Self.cores(in: probabilities(in: scaled), width: scaled.size.width).map { core in
            let border = Self.growth * core.length * core.thickness / (core.length + core.thickness)
            return Strip(
                centre: core.centre * scale, along: core.along, length: (core.length + border) * scale,
                thickness: (core.thickness + border) * scale, border: border * scale)
        }.sorted { $0.thickness > $1.thickness }
    }

    private func probabilities(in picture: RGBPicture) throws -> [Float] {
        let size = picture.size
        var map = [Float](repeating: 0, count: size.area)
        for rows in Self.tiles(along: size.height) {
            for columns in Self.tiles(along: size.width) {
                let tile = try picture.cropped(toColumns: columns.seen, rows: rows.seen)
                let canvas = tile.size.padded
                let input = try Tensor(tile, on: canvas, .bgr, range: -1...1, in: session.runtime)
                let output = try session.run([("x", input)], for: ["fetch_name_0"])[0]
                for row in rows.own {
                    let from =
                        (row - rows.seen.lowerBound) * canvas.width + columns.own.lowerBound - columns.seen.lowerBound
                    let to = row * size.width + columns.own.lowerBound
                    map.replaceSubrange(
                        to..<to + columns.own.count, with: output.floats[from..<from + columns.own.count])
                }
                withExtendedLifetime(output) {}
            }
        }
        return map
    }

    /// Cuts a side into equal parts. The model sees each with some of its neighbours.
    private static func tiles(along side: Int) -> [(own: Range<Int>, seen: Range<Int>)] {
        let count = (side + tileSide - 1) / tileSide
        return (0..<count).map { index in
            let own = side * index / count..<side * (index + 1) / count
            return (own, max(own.lowerBound - tileOverlap, 0)..<min(own.upperBound + tileOverlap, side))
        }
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
