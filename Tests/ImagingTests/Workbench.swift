import Foundation
import TestPictures
import Testing

@testable import Imaging

/// Real workers and a folder for their files, both gone when the test ends.
final class Workbench: Sendable {
    static let host = Bundle.main.bundleURL.appending(path: "ImagingWorkerHost").path

    /// Workers for the tests that only process pictures, so that each need not start processes of its own.
    static let sharedWorkers = ImagingWorkers(command: [host], inspectionTimeout: .seconds(60))

    let workers: ImagingWorkers
    let folder = FileManager.default.temporaryDirectory.appending(path: "imaging-\(UUID())")

    init(workers: ImagingWorkers = sharedWorkers) throws {
        self.workers = workers
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    }

    deinit { try? FileManager.default.removeItem(at: folder) }

    var previewPath: String { folder.appending(path: "preview").path }
    var thumbnailPath: String { folder.appending(path: "thumbnail").path }
    var hasOutput: Bool { [previewPath, thumbnailPath].contains(where: FileManager.default.fileExists) }

    /// Writes the data to a new file, and returns its path. The name ends in `.jpg`, whatever the format.
    func store(_ data: Data) throws -> String {
        let file = folder.appending(path: "\(UUID())[1].jpg")
        try data.write(to: file)
        return file.path
    }

    func inspect(_ picture: TestPicture) async throws -> PictureInfo {
        try await inspect(picture.data())
    }

    func inspect(_ data: Data, maxPixels: Int = 200_000_000) async throws -> PictureInfo {
        try await workers.inspect(store(data), maxPixels: maxPixels)
    }

    func render(_ picture: TestPicture) async throws -> (preview: Rendering, thumbnail: Rendering) {
        try await render(path: store(picture.data()))
    }

    @discardableResult
    func render(path: String) async throws -> (preview: Rendering, thumbnail: Rendering) {
        try await workers.render(path, preview: previewPath, thumbnail: thumbnailPath)
        return try (Rendering(path: previewPath), Rendering(path: thumbnailPath))
    }
}

/// A JPEG that a worker wrote.
struct Rendering {
    let size: PixelSize
    private let bytes, samples: [UInt8]

    init(path: String) throws {
        try Vips.start()
        bytes = try Array(Data(contentsOf: URL(filePath: path)))
        let raster = try Raster(decoding: .bytes(bytes), as: .jpeg)
        try #require(raster.bands == 3)
        size = raster.size
        samples = try raster.samples()
    }

    /// The colour in the middle of each quarter, in reading order.
    var quarters: [[UInt8]] {
        [(1, 1), (3, 1), (1, 3), (3, 3)].map { (across: Int, down: Int) in
            let (column, row) = (size.width * across / 4, size.height * down / 4)
            let start: Int = (row * size.width + column) * 3
            return Array(samples[start..<start + 3])
        }
    }

    /// Whether a comment or any application segment other than JFIF comes before the pixels.
    var hasMetadata: Bool {
        let startOfScan: UInt8 = 0xDA
        var offset = 2
        while case let marker = bytes[offset + 1], marker != startOfScan {
            if marker > 0xE0 { return true }
            offset += 2 + bytes[offset + 2...offset + 3].bigEndianValue
        }
        return false
    }

    func shows(_ colours: [[UInt8]], within tolerance: Int = 6) -> Bool {
        zip(quarters.joined(), colours.joined()).allSatisfy { abs(Int($0) - Int($1)) <= tolerance }
    }
}

func isClose(_ actual: Double?, _ expected: Double?) -> Bool {
    guard let actual, let expected else { return actual == expected }
    return abs(actual - expected) < 1e-6
}

/// An XMP packet with one description.
func xmpPacket(attributes: String = "", elements: String = "") -> String {
    """
    <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:e="http://ns.adobe.com/exif/1.0/" xmlns:tiff="http://ns.adobe.com/tiff/1.0/"
      \(attributes)>\(elements)</rdf:Description></rdf:RDF></x:xmpmeta>
    """
}

extension TestPicture {
    /// A picture with a value in every tag that is read.
    static func tagged(_ format: PictureFormat = .jpeg) -> TestPicture {
        var picture = TestPicture(format: format)
        (picture.latitude, picture.longitude, picture.altitude, picture.accuracy) = (-33.5, 151.25, -12.5, 4.5)
        (picture.heading, picture.headingIsMagnetic) = (271.5, true)
        (picture.takenLocal, picture.offsetTimeOriginal) = ("2023:12:30 23:04:21", "+11:00")
        picture.gpsTime = "2023:12:30 12:04:20.75"
        (picture.make, picture.model) = ("Acme", "Field 2")
        return picture
    }
}
