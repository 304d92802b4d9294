/// A colour filter for a photo. The phone's preview and the server's copy both come from `apply`, which uses integer
/// arithmetic.
public enum Look: String, CaseIterable, Sendable {
    case sepia, mono, noir, tonal, fade, process, transfer

    /// A tone curve: five evenly spaced output levels from 0 to 255, with straight lines between them.
    private typealias Curve = (black: Int, shadows: Int, middle: Int, lights: Int, white: Int)

    /// The saturation, in 256ths, and the curves for red, green and blue.
    private var recipe: (saturation: Int, curves: [Curve]) {
        func grey(_ curve: Curve) -> [Curve] { [curve, curve, curve] }
        return switch self {
        case .sepia: (0, [(14, 88, 160, 216, 255), (6, 66, 130, 194, 246), (0, 44, 94, 156, 222)])
        case .mono: (0, grey((0, 54, 128, 204, 255)))
        case .noir: (0, grey((0, 22, 104, 216, 255)))
        case .tonal: (0, grey((20, 82, 142, 194, 238)))
        case .fade: (150, [(36, 88, 144, 198, 238), (34, 86, 142, 196, 236), (40, 90, 142, 192, 230)])
        case .process: (236, [(0, 42, 118, 200, 246), (4, 62, 138, 208, 252), (34, 86, 138, 186, 226)])
        case .transfer: (280, [(16, 76, 152, 216, 255), (8, 62, 134, 202, 248), (12, 54, 112, 172, 222)])
        }
    }

    /// Applies the look to pixels in place.
    ///
    /// - Parameter bands: How many bytes a pixel has. The first three are its red, green and blue in sRGB.
    public func apply(to samples: UnsafeMutableBufferPointer<UInt8>, bands: Int) {
        guard bands >= 3, let bytes = samples.baseAddress else { return }
        let (saturation, curves) = recipe
        curves.flatMap { Self.table(of: $0) }.withUnsafeBufferPointer { tables in
            var start = 0
            while start <= samples.count - bands {
                let pixel = bytes + start
                let grey = (54 * Int(pixel[0]) + 183 * Int(pixel[1]) + 19 * Int(pixel[2])) >> 8
                var band = 0
                while band < 3 {
                    let level = grey + ((Int(pixel[band]) - grey) * saturation) >> 8
                    pixel[band] = tables[band << 8 + (level < 0 ? 0 : level > 255 ? 255 : level)]
                    band += 1
                }
                start += bands
            }
        }
    }

    private static func table(of curve: Curve) -> [UInt8] {
        let stops = [curve.black, curve.shadows, curve.middle, curve.lights, curve.white]
        return (0...255).map { level in
            let index = min(level * 4 / 255, 3)
            return UInt8(clamping: stops[index] + (stops[index + 1] - stops[index]) * (level * 4 - index * 255) / 255)
        }
    }
}
