import Foundation
import Imaging
import ONNX

/// Finds faces with YuNet.
struct FaceFinder {
    /// The model knows upright faces of about 10 to 300 pixels. So a small copy finds those that are close, and turned
    /// copies find those in a photo that is on its side.
    private static let passes: [(area: Int, quarterTurns: Int, minScore: Double)] = [
        (1280 * 960, 0, 0.5), (384 * 288, 0, 0.5), (800 * 600, 1, 0.7), (800 * 600, 2, 0.7), (800 * 600, 3, 0.7),
    ]
    private static let strides = [8, 16, 32]

    /// A real face of this size scores far higher, and a wrong box would hide much.
    private static let largeFace = (area: 0.02, minScore: Float(0.6))
    private static let maxOverlap = 0.3

    let session: Session

    /// Returns the faces, the surest first.
    func find(in picture: ScaledCopies) throws -> [Detection.Face] {
        var faces: [Detection.Face] = []
        for (area, turns, minScore) in Self.passes {
            let found = try candidates(in: picture.copy(withArea: area).turned(by: turns), from: minScore)
            for face in found.sorted(by: { $0.score > $1.score }) {
                let box = (0..<turns).reduce(face.box) { box, _ in box.turnedBack }
                guard faces.allSatisfy({ $0.box.overlap(box) <= Self.maxOverlap }) else { continue }
                faces.append(Detection.Face(box: box, score: face.score))
            }
        }
        return faces.sorted { $0.score > $1.score }
    }

    private func candidates(in picture: RGBPicture, from minScore: Double) throws -> [Detection.Face] {
        let canvas = picture.size.padded
        let outputs = try session.run(
            [("input", Tensor(picture, on: canvas, .bgr, range: 0...255, in: session.runtime))],
            for: Self.strides.flatMap { ["cls_\($0)", "obj_\($0)", "bbox_\($0)"] })
        defer { withExtendedLifetime(outputs) {} }
        var faces: [Detection.Face] = []
        for (level, stride) in Self.strides.enumerated() {
            let (isFace, isObject, boxes) = (
                outputs[3 * level].floats, outputs[3 * level + 1].floats, outputs[3 * level + 2].floats
            )
            let columns = canvas.width / stride
            let (across, down) = (
                Double(stride) / Double(picture.size.width), Double(stride) / Double(picture.size.height)
            )
            for cell in isFace.indices {
                let score = (isFace[cell] * isObject[cell]).squareRoot()
                guard Double(score) >= minScore else { continue }
                let box = boxes[4 * cell..<4 * cell + 4].map(Double.init)
                let (x, y) = ((Double(cell % columns) + box[0]) * across, (Double(cell / columns) + box[1]) * down)
                let (width, height) = (exp(box[2]) * across, exp(box[3]) * down)
                let found = Box(left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2)
                guard found.area < Self.largeFace.area || score >= Self.largeFace.minScore else { continue }
                faces.append(Detection.Face(box: found.clipped, score: Double(score)))
            }
        }
        return faces
    }
}
