import CVips
import Foundation

/// A colour space that a picture declares by a number or a name, with no ICC profile.
struct ColourSpace {
    enum Transfer {
        case sRGB, adobeRGB
        /// The two curves of HDR (ITU-R BT.2100).
        case perceptualQuantizer, hybridLogGamma
    }

    /// Matrices from linear light in a space's primaries to sRGB's, by rows.
    private static let fromAdobeRGB: [Float] = [1.39835, -0.39835, 0, 0, 1, 0, 0, -0.04293, 1.04293]
    private static let fromRec2020: [Float] = [
        1.66049, -0.58764, -0.07285, -0.12455, 1.13290, -0.00835, -0.01815, -0.10058, 1.11873,
    ]
    private static let fromP3: [Float] = [1.22494, -0.22494, 0, -0.04206, 1.04206, 0, -0.01964, -0.07864, 1.09827]
    private static let unchanged: [Float] = [1, 0, 0, 0, 1, 0, 0, 0, 1]
    /// Above this share of white, HDR's light is compressed, so that highlights keep some detail.
    private static let knee: Float = 0.85

    static let adobeRGB = ColourSpace(transfer: .adobeRGB, matrix: fromAdobeRGB)

    private let transfer: Transfer
    private let matrix: [Float]

    private init(transfer: Transfer, matrix: [Float]) { (self.transfer, self.matrix) = (transfer, matrix) }

    /// Takes the numbers of ITU-T H.273. Fails for what is sRGB, or near enough.
    init?(primaries: Int, transfer: Int) {
        let matrix = [9: Self.fromRec2020, 12: Self.fromP3][primaries]
        let curve = [16: Transfer.perceptualQuantizer, 18: .hybridLogGamma][transfer]
        guard matrix != nil || curve != nil else { return nil }
        self.init(transfer: curve ?? .sRGB, matrix: matrix ?? Self.unchanged)
    }

    /// Converts a picture with three bands, or four with alpha, to 8-bit sRGB.
    func sRGB(_ raster: Raster) throws -> Raster {
        let (bands, isWide) = (raster.bands, raster.image.pointee.BandFmt == VIPS_FORMAT_USHORT)
        // Twelve bits are the most that a HEIF has.
        let levels = isWide ? 4096 : 256
        let toLight = (0..<levels).map { Float(light(of: Double($0) / Double(levels - 1))) }
        let isHDR = transfer == .perceptualQuantizer || transfer == .hybridLogGamma
        var output = [UInt8](repeating: 0, count: raster.size.area * bands)
        _ = try raster.changingSamples { bytes in
            let raw = UnsafeRawBufferPointer(bytes)
            func level(_ index: Int) -> Int {
                isWide ? Int(raw.load(fromByteOffset: index * 2, as: UInt16.self) >> 4) : Int(raw[index])
            }
            for start in stride(from: 0, to: output.count, by: bands) {
                let source = SIMD3(toLight[level(start)], toLight[level(start + 1)], toLight[level(start + 2)])
                var colour = SIMD3<Float>()
                for row in 0..<3 {
                    colour[row] = (SIMD3(matrix[row * 3], matrix[row * 3 + 1], matrix[row * 3 + 2]) * source).sum()
                }
                if isHDR, case let peak = colour.max(), peak > Self.knee {
                    let excess = (peak - Self.knee) / (1 - Self.knee)
                    colour *= (Self.knee + (1 - Self.knee) * excess / (1 + excess)) / peak
                }
                for band in 0..<3 { output[start + band] = DisplayP3.sRGBCode(ofLight: colour[band]) }
                if bands == 4 { output[start + 3] = UInt8(level(start + 3) * 255 / (levels - 1)) }
            }
        }
        return try Raster(samples: output, size: raster.size, bands: bands)
    }

    /// Returns the linear light of a signal from 0 to 1. White is 1: in HDR that is 203 cd/m² (ITU-R BT.2408).
    private func light(of signal: Double) -> Double {
        switch transfer {
        case .sRGB: return signal <= 0.04045 ? signal / 12.92 : pow((signal + 0.055) / 1.055, 2.4)
        case .adobeRGB: return pow(signal, 563.0 / 256)
        case .perceptualQuantizer:
            let power = pow(signal, 1 / 78.84375)
            return pow(max(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power), 1 / 0.1593017578125) * 10_000 / 203
        case .hybridLogGamma:
            let scene =
                signal <= 0.5 ? signal * signal / 3 : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
            return pow(scene, 1.2) * 1000 / 203
        }
    }
}
