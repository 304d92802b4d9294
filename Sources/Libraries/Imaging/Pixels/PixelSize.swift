package struct PixelSize: Equatable, Sendable {
    package let width, height: Int

    package init(width: Int, height: Int) {
        self.width = width
        self.height = height
    }

    /// Cannot overflow for a picture, because libvips holds each side in 32 bits.
    var area: Int { width * height }
    var longSide: Int { max(width, height) }
    var transposed: PixelSize { PixelSize(width: height, height: width) }

    /// The same shape, as nearly as sides of at least one pixel allow.
    func scaled(toLongSide target: Int) -> PixelSize {
        func scale(_ side: Int) -> Int { max(1, (side * target + longSide / 2) / longSide) }
        return PixelSize(width: scale(width), height: scale(height))
    }

    /// The most that libjpeg may divide each side by while decoding, which costs less than not dividing.
    func jpegShrink(keeping minimumLongSide: Int) -> Int {
        [8, 4, 2].first { longSide / $0 >= minimumLongSide && min(width, height) >= $0 } ?? 1
    }
}
