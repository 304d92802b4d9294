import Imaging
import TrigpointAPI
import TrigpointStore

extension PhotoIntake {
    /// Makes a JPEG without metadata from a picture that is not kept, such as a portrait or a logo.
    func copy(of file: IncomingFile, edit: (PictureInfo) -> ImageEdit) async throws -> LocalFile {
        let facts = try await inspect(IncomingPhoto(file: file, fileName: nil))
        let (preview, thumbnail, copy) = (LocalFile(in: folder), LocalFile(in: folder), LocalFile(in: folder))
        defer { withExtendedLifetime((file, preview, thumbnail)) {} }
        do {
            try await workers.render(file.path, preview: preview.path, thumbnail: thumbnail.path)
            try await workers.edit(preview: preview.path, by: edit(facts), to: copy.path)
        } catch let error as ImagingError where error.isCausedByPicture {
            throw Problem.pictureUnreadable("The picture", cause: error.description)
        }
        return copy
    }
}
