import Imaging

/// A picture at the sizes that the models ask for. Each is made once, from the smallest copy that is large enough.
final class ScaledCopies {
    let original: RGBPicture
    private var copies: [RGBPicture]

    init(of original: RGBPicture) { (self.original, copies) = (original, [original]) }

    /// Returns a copy with about this many pixels, and at most `maxScale` times as wide as the original.
    func copy(withArea area: Int, maxScale: Double = 1) throws -> RGBPicture {
        let scale = min((Double(area) / Double(original.size.area)).squareRoot(), maxScale)
        let size = original.size.scaled(toLongSide: max(Int(Double(original.size.longSide) * scale), 1))
        let source = copies.filter { $0.size.area >= size.area }.min { $0.size.area < $1.size.area } ?? original
        let copy = try source.resized(to: size, by: .linear)
        copies.append(copy)
        return copy
    }
}
