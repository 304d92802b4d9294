import HTTPBody
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A multipart submission, with its photos streamed to disk.
struct MultipartSubmission {
    private(set) var draft = ReportDraft()
    private(set) var photos: [IncomingPhoto] = []

    init(
        reading body: RequestBody, into folder: DataFolder, limits: Limits, maxBytes: Int? = nil,
        allowingVideo: Bool = false
    ) async throws {
        // Uses floating point, because an operator's limits could overflow `Int`. Each part gets 4 kB for its headers.
        let largestFile = max(limits.maxPhotoBytes, allowingVideo ? limits.maxVideoBytes : 0)
        let largest =
            Double(limits.maxPhotosPerReport) * (Double(largestFile) + 4096) + Double(limits.maxJSONBytes)
            + 4096
        guard Double(body.declaredLength ?? 0) <= largest else {
            throw Problem.bodyTooLarge("A photo of this report", limit: largestFile)
        }

        var json: [UInt8]?
        var currentPhoto: IncomingPhoto?
        while let piece = try await body.nextFormPiece() {
            switch piece {
            case .part("photo", let fileName):
                guard photos.count < limits.maxPhotosPerReport else {
                    throw Problem.tooManyPhotos(limit: limits.maxPhotosPerReport)
                }
                photos.append(IncomingPhoto(file: try await IncomingFile(in: folder), fileName: fileName))
                currentPhoto = photos.last
            case .part("report", _) where json == nil:
                (json, currentPhoto) = ([], nil)
            case .part(let name, _):
                throw Problem.invalid(
                    "photo", "and one optional report are the only parts, but there is a part \(name.quoted)")
            case .bytes(let bytes):
                if let photo = currentPhoto {
                    try await photo.append(bytes, within: limits, allowingVideo: allowingVideo)
                    try photos.require(atMost: maxBytes)
                } else {
                    json? += bytes
                    guard json?.count ?? 0 <= limits.maxJSONBytes else {
                        throw Problem.bodyTooLarge("The report's JSON", limit: limits.maxJSONBytes)
                    }
                }
            }
        }
        if let json { draft = try ReportDraft(json: json, limits: limits) }
        guard !photos.isEmpty else {
            throw Problem.invalid("photo", "is required: send at least one part of that name")
        }
        guard draft.uploads ?? [] == [] else { throw Problem.invalid("uploads", "can only be named in a PUT") }
    }
}
