import Foundation

/// Converts the colour space of most recent phones to sRGB, several times faster than a general ICC transform.
///
/// The two spaces share their white, their transfer curve and nearly their blue, so three table look-ups, a sparse
/// matrix and three more look-ups make a pixel.
enum DisplayP3 {
    /// Full intensity in linear light. Fine enough for the darkest 8-bit steps to stay distinct.
    private static let one: Int32 = 1 << 14

    private static let toLinear: [Int32] = (0...255).map { code in
        let value = Double(code) / 255
        let light = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
        return Int32((light * Double(one)).rounded())
    }

    /// The lookup table from linear light to sRGB. Covers light from `-one` to `2 * one`, so that colours outside sRGB
    /// are clipped without a branch.
    private static let fromLinear: [UInt8] = (-one...2 * one).map { level in
        let light = min(max(Double(level) / Double(one), 0), 1)
        let value = light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055
        return UInt8((value * 255).rounded())
    }

    /// Returns the sRGB sample for linear light, where white is 1.
    static func sRGBCode(ofLight light: Float) -> UInt8 {
        fromLinear[Int(one) + Int(min(max(light, 0), 1) * Float(one))]
    }

    /// Converts pixels in place.
    ///
    /// - Parameter samples: Red, green and blue for each pixel in turn.
    static func convertToSRGB(_ samples: UnsafeMutableBufferPointer<UInt8>) {
        toLinear.withUnsafeBufferPointer { linear in
            fromLinear.withUnsafeBufferPointer { table in
                guard var pixel = samples.baseAddress, let encode = table.baseAddress?.advanced(by: Int(one)) else {
                    return
                }
                let end = pixel + samples.count / 3 * 3
                while pixel < end {
                    let (red, green, blue) = (linear[Int(pixel[0])], linear[Int(pixel[1])], linear[Int(pixel[2])])
                    // The matrix in 4096ths. Each row sums to one, so greys do not change.
                    pixel[0] = encode[Int((5017 &* red &- 921 &* green) &>> 12)]
                    pixel[1] = encode[Int((4268 &* green &- 172 &* red) &>> 12)]
                    pixel[2] = encode[Int((4498 &* blue &- 80 &* red &- 322 &* green) &>> 12)]
                    pixel += 3
                }
            }
        }
    }
}
