import Imaging
import ONNX

/// Reads a line of writing with PP-OCR's recogniser.
struct WritingReader {
    private static let height = 48
    private static let widths = 48...1600
    private static let minConfidence: Float = 0.7
    /// Below this, the line is also tried the other way up.
    private static let sureConfidence: Float = 0.9
    private static let minThickness = 7.0

    private let session: Session
    /// The first entry stands for no character.
    private let alphabet: [String]

    init(session: Session) throws {
        self.session = session
        let characters = try session.metadata("character")?.unicodeScalars.split(separator: "\n") ?? []
        alphabet = [""] + characters.map { String($0) } + [" "]
    }

    /// Returns nil unless the model is sure of at least two letters or digits. A squat strip needs three, because
    /// the model finds two in almost any shape.
    func read(_ strip: Strip, in picture: RGBPicture) throws -> String? {
        guard strip.thickness >= Self.minThickness else { return nil }
        var best = try reading(of: strip, in: picture)
        if best.confidence < Self.sureConfidence, strip.isElongated {
            let turned = try reading(of: strip.upsideDown, in: picture)
            if turned.confidence > best.confidence + 0.1 { best = turned }
        }
        let isLegible =
            best.confidence >= Self.minConfidence
            && best.text.count { $0.isLetter || $0.isNumber } >= (strip.isElongated ? 2 : 3)
        return isLegible ? best.text.split(separator: " ").joined(separator: " ") : nil
    }

    private func reading(of strip: Strip, in picture: RGBPicture) throws -> (text: String, confidence: Float) {
        let output = try session.run([("x", straightened(strip, in: picture))], for: ["fetch_name_0"])[0]
        defer { withExtendedLifetime(output) {} }
        guard output.shape.last == alphabet.count, var scores = output.floats.baseAddress else {
            throw ModelError("the reader's alphabet does not fit its model")
        }
        var (text, confidences, previous) = ("", [Float](), 0)
        for _ in 0..<output.floats.count / alphabet.count {
            var (best, index) = (0, 1)
            // The scores add up to 1, so one above a half is the best.
            while index < alphabet.count, scores[best] <= 0.5 {
                if scores[index] > scores[best] { best = index }
                index += 1
            }
            if best != 0, best != previous {
                text += alphabet[best]
                confidences.append(scores[best])
            }
            (previous, scores) = (best, scores + alphabet.count)
        }
        return (text, confidences.reduce(0, +) / Float(max(confidences.count, 1)))
    }

    /// Cuts the strip out and lays it level, with bilinear sampling.
    private func straightened(_ strip: Strip, in picture: RGBPicture) throws -> Tensor {
        let natural = Int(Double(Self.height) * strip.length / strip.thickness)
        let (width, height) = (min(max(natural, Self.widths.lowerBound), Self.widths.upperBound), Self.height)
        let (right, down) = (
            strip.along * strip.length / Double(width), strip.across * strip.thickness / Double(height)
        )
        let first = strip.centre - 0.5 - right * Double(width - 1) / 2 - down * Double(height - 1) / 2
        let (columns, rows) = (picture.size.width, picture.size.height)
        return try Tensor(shape: [1, 3, height, width], in: session.runtime) { planes in
            picture.withSamples { samples in
                for pixel in 0..<width * height {
                    let (column, row) = (Double(pixel % width), Double(pixel / width))
                    let x = min(max(first.x + right.x * column + down.x * row, 0), Double(columns - 1))
                    let y = min(max(first.y + right.y * column + down.y * row, 0), Double(rows - 1))
                    let (left, top) = (Int(x), Int(y))
                    let (next, below) = (left + 1 < columns ? 3 : 0, top + 1 < rows ? 3 * columns : 0)
                    let (toNext, toBelow) = (Float(x) - Float(left), Float(y) - Float(top))
                    func blend(_ index: Int) -> Float {
                        Float(samples[index]) * (1 - toNext) + Float(samples[index + next]) * toNext
                    }
                    for channel in 0..<3 {
                        let index = 3 * (top * columns + left) + channel
                        let value = blend(index) * (1 - toBelow) + blend(index + below) * toBelow
                        planes[(2 - channel) * width * height + pixel] = value / 127.5 - 1
                    }
                }
            }
        }
    }
}
