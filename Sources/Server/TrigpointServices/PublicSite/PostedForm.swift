import HTTPBody
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A page's form that has been posted with its photos.
package struct PostedForm: Sendable {
    private static let maxValueBytes = 100_000

    package let values: [String: String]
    package private(set) var photos: [IncomingPhoto] = []
    /// Why a photo was dropped. The rest of the form is still read, so that it can be shown again.
    package private(set) var refusal: Problem?

    init(reading body: RequestBody, into folder: DataFolder, limits: Limits, maxBytes: Int) async throws {
        var (texts, part, photo) = ([String: [UInt8]](), "", IncomingPhoto?.none)
        var (textBytes, allBytes) = (0, 0)
        while let piece = try await body.nextFormPiece() {
            switch piece {
            case .part(let name, let fileName):
                (part, photo, textBytes) = (name, nil, textBytes + name.utf8.count + 1)
                if name != "photo" {
                    texts[name] = []
                } else if photos.count == limits.maxPhotosPerReport {
                    refusal = .tooManyPhotos(limit: limits.maxPhotosPerReport)
                } else {
                    photos.append(IncomingPhoto(file: try await IncomingFile(in: folder), fileName: fileName))
                    photo = photos.last
                }
            case .bytes(let bytes) where part == "photo":
                allBytes += bytes.count
                do { try await photo?.append(bytes, within: limits) } catch let problem as Problem
                    where problem.status == 413
                {
                    (refusal, photo) = (problem, nil)
                }
            case .bytes(let bytes):
                texts[part, default: []] += bytes
                textBytes += bytes.count
            }
            guard textBytes <= Self.maxValueBytes, allBytes <= maxBytes else {
                throw Problem.bodyTooLarge("The request", limit: maxBytes)
            }
        }
        // A browser sends an empty part for a file control that was left alone.
        photos.removeAll { $0.file.byteCount == 0 }
        values = texts.mapValues { String(decoding: $0, as: UTF8.self) }
    }
}
