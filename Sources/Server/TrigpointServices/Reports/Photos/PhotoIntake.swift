import Cryptography
import Imaging
import Media
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A photo received in a multipart request or a resumable upload, and not yet validated.
package struct IncomingPhoto: Sendable {
    package let file: IncomingFile
    let fileName: String?
    let upload: UploadID?

    package init(file: IncomingFile, fileName: String?, upload: UploadID? = nil) {
        // Some clients send a whole path.
        let name = fileName?.unicodeScalars.split { $0.isOne(of: "/\\") }.last.map {
            String($0).withoutControlCharacters
        }
        (self.file, self.fileName, self.upload) = (file, name.map { String($0.unicodeScalars.suffix(255)) }, upload)
    }

    /// The name that error messages use for the photo.
    var label: String { fileName?.quoted ?? "The photo" }

    var videoFormat: VideoFormat? { VideoFormat(leadingBytes: file.leadingBytes) }

    package func append(_ bytes: [UInt8], within limits: Limits, allowingVideo: Bool = false) async throws {
        try await file.append(bytes)
        try requireSize(within: limits, allowingVideo: allowingVideo)
    }

    func requireSize(within limits: Limits, allowingVideo: Bool = false) throws(Problem) {
        try limits.require(file.byteCount, fitsVideo: allowingVideo && videoFormat != nil, called: label)
    }
}

/// A photo that has passed validation. Insert its row inside `Store.keep`, which stores the file.
package struct AcceptedPhoto: Sendable {
    package let incoming: IncomingPhoto
    package let facts: PictureInfo
    /// Whether this server has the models to look for faces in it.
    var awaitsRecognition = false
    /// Set if the photo is a poster. `incoming.file` is then the poster, and the upload is the video's.
    var video: AcceptedVideo?

    /// The hash of the file that was sent.
    var sentHash: SHA256Digest { (video?.file ?? incoming.file).hash }
    var files: [IncomingFile] { [incoming.file, video?.file].compactMap(\.self) }
}

extension Limits {
    func require(_ byteCount: Int, fitsVideo isVideo: Bool, called label: String) throws(Problem) {
        guard byteCount > (isVideo ? maxVideoBytes : maxPhotoBytes) else { return }
        throw isVideo ? .videoTooLarge(label, limit: maxVideoBytes) : .photoTooLarge(label, limit: maxPhotoBytes)
    }
}

/// Checks that incoming files are pictures within the limits.
package struct PhotoIntake: Sendable {
    package let folder: DataFolder
    package let limits: Limits
    package let visitorLimits: VisitorLimits
    package let workers: ImagingWorkers
    let models: Models?

    package init(
        folder: DataFolder, limits: Limits, visitorLimits: VisitorLimits, workers: ImagingWorkers, models: Models? = nil
    ) {
        self.models = models
        self.folder = folder
        self.limits = limits
        self.visitorLimits = visitorLimits
        self.workers = workers
    }

    package func accept(_ photos: [IncomingPhoto]) async throws -> [AcceptedPhoto] {
        var accepted: [AcceptedPhoto] = []
        for photo in photos {
            try photo.requireSize(within: limits)
            accepted.append(
                AcceptedPhoto(
                    incoming: photo, facts: try await inspect(photo), awaitsRecognition: models?.has(.detection) == true
                ))
        }

        return accepted
    }

    func inspect(_ photo: IncomingPhoto) async throws -> PictureInfo {
        do {
            return try await workers.retryingOneCrash {
                try await $0.inspect(photo.file.path, maxPixels: limits.maxPhotoPixels, isToBeRendered: true)
            }
        } catch ImagingError.notAPicture {
            throw Problem.notAPicture(photo.label)
        } catch ImagingError.tooManyPixels(let width, let height) {
            throw Problem.tooManyPixels(photo.label, width: width, height: height, limit: limits.maxPhotoPixels)
        } catch ImagingError.tooLarge(let needed, let available) {
            throw Problem.photoNeedsMemory(photo.label, needed: needed, available: available)
        } catch let error as ImagingError where error.isCausedByPicture {
            throw Problem.pictureUnreadable(photo.label, cause: error.description)
        }
    }
}
