import Foundation
import Imaging
import ONNX

/// Finds faces with YuNet.
struct FaceFinder {
    /// The model knows faces of about 10 to 300 pixels, so a second, small copy finds those that are close.
    private static let areas = [1280 * 960, 384 * 288]
    private static let strides = [8, 16, 32]
    private static let minScore: Float = 0.5
    /// A real face of this size scores far higher, and a wrong box would hide much.
    private static let largeFace = (area: 0.02, minScore: Float(0.6))
    private static let maxOverlap = 0.3

    let session: Session

    /// Returns the faces, the surest first.
    func find(in picture: ScaledCopies) throws -> [Detection.Face] {
        var (faces, lastSize) = ([Detection.Face](), PixelSize?.none)
        for area in Self.areas {
            let scaled = try picture.copy(withArea: area)
            if scaled.size == lastSize { break }
            lastSize = scaled.size
            for face in try candidates(in: scaled).sorted(by: { $0.score > $1.score })
            where faces.allSatisfy({ $0.box.overlap(face.box) <= Self.maxOverlap }) {
                faces.append(face)
            }
        }
        return faces.sorted { $0.score > $1.score }
    }

    private func candidates(in picture: RGBPicture) throws -> [Detection.Face] {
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
                guard score >= Self.minScore else { continue }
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
