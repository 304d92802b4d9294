import Imaging
import ONNX

/// The faces and the writing in a picture.
public struct Detection: Codable, Sendable {
    public struct Face: Codable, Sendable {
        public let box: Box
        /// From 0.5 to 1.
        public let score: Double
    }

    public struct Line: Codable, Sendable {
        public let box: Box
        public let text: String
    }

    public let faces: [Face]
    /// The lines that could be read, from the top down.
    public let writing: [Line]
    /// Boxes that hide every face, and all writing whether or not it could be read.
    public let covers: [Box]
}

struct Detector {
    private static let maxCovers = 100
    private static let maxFaces = 200
    private static let maxLinesRead = 60
    private static let maxCloserLooks = 5
    /// The model's boxes leave out the hairline and the ears.
    private static let faceMargin = 0.2

    private let faceFinder: FaceFinder
    private let writingFinder: WritingFinder
    private let reader: WritingReader

    init(_ folder: ModelFolder, _ runtime: Runtime) throws {
        faceFinder = FaceFinder(session: try Session(model: folder.contents(of: .faceFinder), in: runtime))
        writingFinder = WritingFinder(session: try Session(model: folder.contents(of: .writingFinder), in: runtime))
        reader = try WritingReader(session: Session(model: folder.contents(of: .writingReader), in: runtime))
    }

    func detect(in picture: RGBPicture) throws -> Detection {
        let copies = ScaledCopies(of: picture)
        let faces = try faceFinder.find(in: copies)
        var covers = faces.map { $0.box.grown(by: Self.faceMargin) }
        var (strips, lines) = (try writingFinder.find(in: copies)[...], [Detection.Line]())
        var (readCount, closerLooks) = (0, [Box]())
        while let strip = strips.popFirst() {
            let box = strip.box(in: picture.size)
            var isRead = lines.contains { $0.box.overlap(box.clipped) > 0.5 }
            if !isRead, readCount < Self.maxLinesRead {
                readCount += 1
                if let text = try reader.read(strip, in: picture) {
                    lines.append(Detection.Line(box: box.clipped, text: text))
                    isRead = true
                }
            }
            if isRead || box.area < (strip.isElongated ? 0.025 : 0.01) {
                covers.append(strip.withMargin.box(in: picture.size))
                continue
            }
            // The model sometimes takes a large thing on a plain background for one letter, and then misses the writing
            // on it. Without the background it does not.
            let thing = strip.core.box(in: picture.size)
            if closerLooks.count < Self.maxCloserLooks, closerLooks.allSatisfy({ $0.overlap(thing) < 0.5 }) {
                closerLooks.append(thing)
                strips += try writingFinder.find(in: thing, of: picture)
            }
        }
        return Detection(
            faces: Array(faces.prefix(Self.maxFaces)), writing: lines.sorted { $0.box.top < $1.box.top },
            covers: Box.covering(covers, atMost: Self.maxCovers))
    }
}
