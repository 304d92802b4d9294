import Foundation
import Imaging

/// A rectangle around a line of writing, at any angle, in pixels.
struct Strip {
    typealias Point = SIMD2<Double>

    var centre: Point
    /// The direction of the line, with a length of 1.
    var along: Point
    var length, thickness: Double
    /// How much of the length, and of the thickness, has been added around what the model marked.
    var border = 0.0

    var across: Point { Point(-along.y, along.x) }
    var isElongated: Bool { length >= 2 * thickness }

    /// The strip with room for the rest of a number plate: its rim, and the country's band at one end.
    var withMargin: Strip {
        Strip(centre: centre, along: along, length: length + 1.2 * thickness, thickness: 1.4 * thickness)
    }

    var core: Strip { Strip(centre: centre, along: along, length: length - border, thickness: thickness - border) }

    var upsideDown: Strip { Strip(centre: centre, along: -along, length: length, thickness: thickness) }

    func box(in size: PixelSize) -> Box {
        let reach = Point(
            abs(along.x) * length + abs(along.y) * thickness, abs(along.y) * length + abs(along.x) * thickness)
        let sides = Point(Double(size.width), Double(size.height))
        let (first, last) = ((centre - reach / 2) / sides, (centre + reach / 2) / sides)
        return Box(left: first.x, top: first.y, right: last.x, bottom: last.y)
    }
}

extension Strip {
    /// Fits a strip around pixels, along their main axis. A patch that has no clear one counts as level.
    init(around pixels: [(x: Double, y: Double)]) {
        let count = Double(pixels.count)
        let (meanX, meanY) = (pixels.reduce(0) { $0 + $1.x } / count, pixels.reduce(0) { $0 + $1.y } / count)
        var (xx, yy, xy) = (0.0, 0.0, 0.0)
        for (x, y) in pixels {
            xx += (x - meanX) * (x - meanX)
            yy += (y - meanY) * (y - meanY)
            xy += (x - meanX) * (y - meanY)
        }
        let hasAxis = hypot(xx - yy, 2 * xy) > 0.6 * (xx + yy)
        let angle = hasAxis ? atan2(2 * xy, xx - yy) / 2 : 0
        let (cosine, sine) = (cos(angle), sin(angle))
        var (start, end, top, bottom) = (Double.infinity, -Double.infinity, Double.infinity, -Double.infinity)
        for (x, y) in pixels {
            let (forward, down) = (x * cosine + y * sine, y * cosine - x * sine)
            (start, end, top, bottom) = (min(start, forward), max(end, forward), min(top, down), max(bottom, down))
        }
        let along = Point(cosine, sine)
        self.init(
            centre: along * (start + end) / 2 + Point(-sine, cosine) * (top + bottom) / 2 + 0.5, along: along,
            length: end - start + 1, thickness: bottom - top + 1)
    }
}
