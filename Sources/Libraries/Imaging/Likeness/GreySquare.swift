import Foundation

/// A picture's brightness, squeezed into a small square.
public struct GreySquare: Codable, Sendable {
    static let side = 64

    private let samples: Data

    init(samples: [UInt8]) { self.samples = Data(samples) }

    /// Returns the strengths of the `count` × `count` coarsest cosine waves in each window that two of the spans frame.
    ///
    /// - Parameter highest: The limit of the sum of a wave's two frequencies. The waves beyond it are left at 0.
    /// - Returns: The windows by their span down and then by their span across.
    func waves(_ count: Int, upTo highest: Int = .max, across: [Span], down: [Span]) -> [Waves] {
        let side = Self.side
        // The worker that made the square is not trusted to have kept to its size.
        let pixels =
            samples.prefix(side * side).map(Double.init) + repeatElement(0, count: max(side * side - samples.count, 0))
        // For each span across and each frequency: that wave's strength in every row.
        let columns = across.map { span in
            span.weights(count).map { weights in (0..<side).map { dot(weights, pixels, from: $0 * side) } }
        }
        return down.flatMap { span in
            let weights = span.weights(count)
            return columns.map { column in
                Waves(count: count) { x, y in x + y <= highest ? dot(weights[y], column[x]) : 0 }
            }
        }
    }
}

/// A part of a picture's width or height, as fractions of it.
struct Span: Hashable, Sendable {
    let start, end: Double

    /// Returns, for each frequency, each pixel's share of a cosine wave over the span. The ends may lie within pixels.
    fileprivate func weights(_ count: Int) -> [[Double]] {
        let edges = (0...GreySquare.side).map {
            min(max((Double($0) / Double(GreySquare.side) - start) / (end - start), 0), 1)
        }
        return (0..<count).map { frequency in
            let angle = Double(frequency) * .pi
            let integral = frequency == 0 ? edges : edges.map { sin(angle * $0) / angle }
            return zip(integral, integral.dropFirst()).map { $1 - $0 }
        }
    }
}

/// It uses pointers, because a search calls it 150,000 times and must be quick in a debug build too.
private func dot(_ weights: [Double], _ values: [Double], from offset: Int = 0) -> Double {
    let count = weights.count
    precondition(offset + count <= values.count)
    return withPointers(weights, values) { first, second in
        var (weight, value, sum) = (first, second + offset, 0.0)
        let end = first + count
        while weight != end {
            sum += weight.pointee * value.pointee
            weight += 1
            value += 1
        }
        return sum
    }
}

private func withPointers(
    _ first: UnsafePointer<Double>, _ second: UnsafePointer<Double>,
    _ body: (UnsafePointer<Double>, UnsafePointer<Double>) -> Double
) -> Double { body(first, second) }
