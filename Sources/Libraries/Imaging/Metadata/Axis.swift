/// Latitude or longitude, which EXIF and XMP write as a magnitude and a hemisphere.
struct Axis {
    static let latitude = Axis(positive: "N", negative: "S")
    static let longitude = Axis(positive: "E", negative: "W")

    private let positive, negative: Character

    /// Signed degrees from degrees and, optionally, minutes and seconds. A missing hemisphere is not guessed.
    func degrees(_ parts: [Double], hemisphere: Character?) -> Double? {
        guard (1...3).contains(parts.count), hemisphere == positive || hemisphere == negative else { return nil }
        let magnitude = zip(parts, [1.0, 60, 3600]).reduce(0) { $0 + abs($1.0) / $1.1 }
        return hemisphere == negative ? -magnitude : magnitude
    }
}
