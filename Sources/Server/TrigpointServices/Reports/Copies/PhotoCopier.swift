import Database
import Drawing
import Imaging
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Makes copies of photos for passing on: JPEGs without metadata, with a stamp and marks if those are wanted.
///
/// The server draws on a transparent sheet, and a worker lays that over the picture. Copies are not kept.
package struct PhotoCopier: Sendable {
    let store: Store
    let pictures: Pictures
    let workers: ImagingWorkers
    /// A single thread, which also bounds the memory that sheets take.
    private let thread = BlockingPool(label: "stamps", threads: 1)

    init(store: Store, pictures: Pictures, workers: ImagingWorkers) {
        (self.store, self.pictures, self.workers) = (store, pictures, workers)
    }

    package func download(_ id: Photo.ID, style: CopyStyle?, in slug: String, as caller: Caller) async throws
        -> Download
    {
        try await download(
            store.read { db in
                let access = try db.projects.find(slug, for: caller, needing: .viewer)
                let (report, photo) = try db.reports.find(withPhoto: id, among: access.readableReports, in: access)
                return try PhotoCopy(of: photo, in: report, style: style ?? CopyStyle(), access: access, db)
            })
    }

    package func download(_ copy: PhotoCopy) async throws -> Download {
        Download(.file(try await open(copy)), mediaType: "image/jpeg", name: copy.name, extension: "jpg")
    }

    package func open(_ copy: PhotoCopy) async throws -> File {
        if copy.marks.isEmpty, copy.stamp.isEmpty { return try await pictures.open(copy.permit) }
        let made = try await make(copy)
        return try await onDiskThread { try File(reading: made.path) }
    }

    func make(_ copy: PhotoCopy) async throws -> LocalFile {
        let preview = try await pictures.open(copy.permit)
        let bytes = try await onDiskThread { try preview.read(upTo: preview.size()) }
        guard let size = JPEG(bytes) else { throw Problem.fileDamaged }
        let (below, above) = try await (IncomingFile(in: store.folder), IncomingFile(in: store.folder))
        defer { withExtendedLifetime((below, above)) {} }
        try await below.append(bytes)
        try await above.append(thread.run { try Self.sheet(for: copy, width: size.width, height: size.height) })
        var edit = ImageEdit(longSide: max(size.width, size.height), quality: 88)
        edit.overlay = above.path
        let made = LocalFile(in: store.folder)
        try await workers.edit(preview: below.path, by: edit, to: made.path)
        return made
    }

    private static func sheet(for copy: PhotoCopy, width: Int, height: Int) throws -> [UInt8] {
        let sheet = Bitmap(width: width, height: height, isTransparent: true)
        let frame = Frame(x: 0, y: 0, width: Double(width), height: Double(height))
        sheet.draw(copy.marks, over: frame)
        guard !copy.stamp.isEmpty else { return try sheet.png() }
        let size = max(min(frame.width, frame.height) / 36, 6)
        let text = Paragraph(
            copy.stamp.joined(separator: "\n"), TextStyle(size: size, isBold: true, colour: Colour(0xFFFFFF)),
            width: max(frame.width - 2 * size, size), in: sheet)
        let top = frame.height - text.height - size
        sheet.draw(
            [Frame(x: 0, y: top, width: frame.width, height: text.height + size).corners], fill: Colour(0, opacity: 0.6)
        )
        text.draw(x: size, y: top + size / 2, in: sheet)
        return try sheet.png()
    }
}

extension ReportQueries {
    /// Returns a photo with its report, which must meet a condition.
    func find(withPhoto id: Photo.ID, among reports: SQL, in access: ProjectAccess) throws -> (Report, Photo) {
        let keys: [ReportKey] = try db.values(
            "SELECT key FROM photos JOIN reports ON key = report_key WHERE photos.id = \(id) AND \(unindexed: "(\(reports))")"
        )
        guard let report = try list(withKeys: keys, in: access).first,
            let photo = report.photos.first(where: { $0.id == id })
        else {
            throw Problem.noSuchPhoto
        }
        return (report, photo)
    }
}
