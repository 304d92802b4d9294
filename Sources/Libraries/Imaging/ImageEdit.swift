import TrigpointCore

/// The edits to apply to a preview. Regions refer to the preview before it is rotated.
public struct ImageEdit: Codable, Sendable {
    /// A rectangle, in fractions of the width and height.
    public struct Region: Codable, Sendable {
        let x, y, width, height: Double

        public init(x: Double, y: Double, width: Double, height: Double) {
            (self.x, self.y, self.width, self.height) = (x, y, width, height)
        }

        /// The pixels that the region touches. There is always at least one.
        func pixels(in size: PixelSize) -> (columns: Range<Int>, rows: Range<Int>) {
            func span(_ start: Double, _ length: Double, of count: Int) -> Range<Int> {
                // The margin keeps 0.1 + 0.2 from reaching into the next pixel.
                let first = Int(exactly: (start * Double(count) + 1e-6).rounded(.down)) ?? 0
                let end = Int(exactly: ((start + length) * Double(count) - 1e-6).rounded(.up)) ?? count
                let lower = min(max(first, 0), count - 1)
                return lower..<min(max(end, lower + 1), count)
            }
            return (span(x, width, of: size.width), span(y, height, of: size.height))
        }
    }

    let blackouts: [Region]
    let crop: Region?
    let quarterTurns: Int
    let lookName: String?
    let longSide: Int
    let quality: Int
    /// Whether to blur the picture to patches of colour, in which no face or number plate can be recognised.
    public var isBlurred = false
    /// The path of a transparent PNG of the preview's size, to lay over it before any other edit.
    public var overlay: String?

    /// Creates an imageEdit.
    ///
    /// - Parameters:
    ///   - quarterTurns: Clockwise.
    ///   - longSide: In pixels. Nothing is enlarged.
    public init(
        blackouts: [Region] = [], crop: Region? = nil, quarterTurns: Int = 0, look: Look? = nil, longSide: Int,
        quality: Int
    ) {
        (self.blackouts, self.crop, self.quarterTurns, lookName) = (blackouts, crop, quarterTurns, look?.rawValue)
        (self.longSide, self.quality) = (longSide, quality)
    }
}
