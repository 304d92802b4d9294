import Imaging
import TrigpointAPI

/// A photo whose bytes have arrived, by either way of uploading.
struct IncomingPhoto: Sendable {
    let file: IncomingFile
    let fileName: String?
    let upload: UploadID?

    init(file: IncomingFile, fileName: String?, upload: UploadID? = nil) {
        // Some clients send a whole path.
        let name = fileName?.unicodeScalars.split { $0.isOne(of: "/\\") }.last.map {
            String($0).withoutControlCharacters
        }
        (self.file, self.fileName, self.upload) = (file, name.map { String($0.unicodeScalars.suffix(255)) }, upload)
    }

    /// How errors refer to it.
    var label: String { fileName?.quoted ?? "The photo" }

    func append(_ bytes: [UInt8], within limits: Limits) async throws {
        guard bytes.count <= limits.maxPhotoBytes - file.byteCount else {
            throw Problem.photoTooLarge(label, limit: limits.maxPhotoBytes)
        }
        try await file.append(bytes)
    }
}

/// A photo that has been found to be one. Its row is written through `Store.keep`.
struct AcceptedPhoto: Sendable {
    let incoming: IncomingPhoto
    let facts: PictureFacts
}

/// Decides whether files are pictures within the limits.
struct PhotoIntake: Sendable {
    let folder: DataFolder
    let limits: Limits
    let visitorLimits: VisitorLimits
    let workers: ImagingWorkers

    func accept(_ photos: [IncomingPhoto]) async throws -> [AcceptedPhoto] {
        var accepted: [AcceptedPhoto] = []
        for photo in photos { accepted.append(AcceptedPhoto(incoming: photo, facts: try await inspect(photo))) }

        return accepted
    }

    func inspect(_ photo: IncomingPhoto) async throws -> PictureFacts {
        do {
            return try await workers.retryingOneCrash {
                try await $0.inspect(photo.file.path, maxPixels: limits.maxPhotoPixels)
            }
        } catch ImagingError.notAPicture {
            throw Problem.notAPicture(photo.label)
        } catch ImagingError.tooManyPixels(let width, let height) {
            throw Problem.tooManyPixels(photo.label, width: width, height: height, limit: limits.maxPhotoPixels)
        } catch let error as ImagingError where error.blamesThePicture {
            throw Problem.pictureUnreadable(photo.label, cause: error.description)
        }
    }
}
