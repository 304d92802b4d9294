import Foundation
import Imaging
import Recognition

extension InspectedPhoto {
    /// The left, top, width and height, in pixels of the upright photo.
    typealias PixelBox = [Int]

    struct Finding: Encodable {
        let box: PixelBox
        var score: Double?
        var text: String?
    }

    mutating func detect(withVector: Bool, _ workers: ImagingWorkers, _ recogniser: Recogniser) async throws {
        let folder = try await TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        let scratch = folder.path
        let preview = "\(scratch)/preview"
        try await workers.render(file, preview: preview, thumbnail: "\(scratch)/thumbnail")
        let found = try await recogniser.detect(inPreview: preview)
        faces = found.faces.map { Finding(box: pixels(of: $0.box), score: ($0.score * 100).rounded() / 100) }
        writing = found.writing.map { Finding(box: pixels(of: $0.box), text: $0.text) }
        hidden = found.covers.map(pixels)
        guard withVector else { return }
        try await workers.faithfulCopy(of: file, to: "\(scratch)/copy")
        vector = try await recogniser.vector(ofPicture: "\(scratch)/copy")
    }

    var detectionLines: [String] {
        guard let faces, let writing, let hidden else { return [] }
        func place(_ box: PixelBox) -> String { "\(box[2]) × \(box[3]) at \(box[0]), \(box[1])" }
        return faces.map { "  Face      \(place($0.box))" }
            + writing.map { "  Writing   \(place($0.box)): \($0.text ?? "")" }
            + (hidden.isEmpty ? ["nothing"] : hidden.map(place)).map { "  Hidden    \($0)" }
    }

    private func pixels(of box: Box) -> PixelBox {
        let (left, top) = (Int(box.left * Double(width)), Int(box.top * Double(height)))
        let (right, bottom) = ((box.right * Double(width)).rounded(.up), (box.bottom * Double(height)).rounded(.up))
        return [left, top, Int(right) - left, Int(bottom) - top]
    }
}
