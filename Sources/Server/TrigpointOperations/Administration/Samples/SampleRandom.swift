import Foundation

/// A seeded random number generator, so that every server gets the same samples.
struct SampleRandom {
    private var state: (UInt16, UInt16, UInt16)

    init(seed: Int) {
        state = (0x330E, UInt16(truncatingIfNeeded: seed &* 40_503), UInt16(truncatingIfNeeded: seed &* 31_337))
    }

    mutating func number(in range: ClosedRange<Double>) -> Double {
        let fraction = withUnsafeMutableBytes(of: &state) { bytes in
            bytes.bindMemory(to: UInt16.self).baseAddress.map { erand48($0) } ?? 0
        }
        return range.lowerBound + fraction * (range.upperBound - range.lowerBound)
    }

    /// - Parameter choices: Must not be empty.
    mutating func pick<Value>(_ choices: [Value]) -> Value { choices[Int(number(in: 0...Double(choices.count)))] }
}
