package struct PixelSize: Equatable, Sendable {
    package let width, height: Int

    package init(width: Int, height: Int) {
        self.width = width
        self.height = height
    }

    /// The number of pixels. It cannot overflow for a picture, because libvips holds each side in 32 bits.
    package var area: Int { width * height }
    package var longSide: Int { max(width, height) }
    var transposed: PixelSize { PixelSize(width: height, height: width) }

    /// The size with this long side and the same aspect ratio. Each side is at least one pixel.
    package func scaled(toLongSide target: Int) -> PixelSize {
        func scale(_ side: Int) -> Int { max(1, (side * target + longSide / 2) / longSide) }
        return PixelSize(width: scale(width), height: scale(height))
    }

    /// The largest factor by which libjpeg can shrink while decoding and still keep this long side. Shrinking makes
    /// decoding faster.
    func jpegShrink(keeping minimumLongSide: Int) -> Int {
        [8, 4, 2].first { longSide / $0 >= minimumLongSide && min(width, height) >= $0 } ?? 1
    }
}
