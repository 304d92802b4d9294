extension API {
    private static let documentPath: PathTemplate = "\(prefix: projectPath)/documents/\(.document)"
    package static let documentPagesPath: PathTemplate = "\(prefix: documentPath)/pages"

    public static let addVideo = Endpoint<VideoDraft, Photo>(
        "addVideo", .post, "\(prefix: reportPath)/videos", statuses: [201, 200],
        "Adds a video to your report, and returns its poster. A repeat gives 200.")
    public static let video = Endpoint<NoBody, VideoBytes>(
        "getVideo", .get, "\(prefix: photoPath)/video", statuses: [200, 206],
        "A poster's video as it was sent, or a `Range` of it. For members and the author.")
    public static let videoCopy = Endpoint<NoBody, VideoBytes>(
        "getVideoCopy", .get, "\(prefix: photoPath)/video-copy", statuses: [200, 206],
        "The video as a 720p MP4 with H.264 and no metadata, or a `Range` of it. For members and the author.")

    public static let addDocument = Endpoint<FileBytes, ReportDocument>(
        "addDocument", .post, "\(prefix: reportPath)/documents", query: documentSource, statuses: [201, 200],
        "Adds a PDF to a report. For its author and reviewers. The same file again gives 200.")
    public static let addJobDocument = Endpoint<FileBytes, ReportDocument>(
        "addJobDocument", .post, "\(prefix: siteJobPath)/documents", query: documentSource, statuses: [201, 200],
        "Adds a PDF to a job. For reviewers. The same file again gives 200.")
    public static let document = Endpoint<NoBody, FileBytes>(
        "getDocument", .get, documentPath, "The PDF as it was sent. For members.")
    public static let documentThumbnail = Endpoint<NoBody, PictureBytes>(
        "getDocumentThumbnail", .get, "\(prefix: documentPath)/thumbnail",
        "The first page as a JPEG of 400 px. For members.")
    public static let documentPage = Endpoint<NoBody, PictureBytes>(
        "getDocumentPage", .get, "\(prefix: documentPagesPath)/\(.pageNumber)",
        "One page as a JPEG of 2,400 px. For members.")
    public static let deleteDocument = Endpoint<NoBody, NoBody>(
        "deleteDocument", .delete, documentPath,
        "Erases a PDF. For those who may add it. Only an owner can erase one from an approved record.")

    private static var documentSource: [any AnyParameter] { [Parameter.documentUpload, Parameter.documentName] }
}

extension Parameter<ReportDocument.ID> {
    public static let document = Self("document", "The document's id.")
}

extension Parameter<Int> {
    public static let pageNumber = Self("page", "The page's number, from 1.")
}

extension Parameter<UploadID> {
    public static let documentUpload = Self("upload", "A finished tus upload that holds the PDF, instead of the body.")
}

extension Parameter<String> {
    public static let documentName = Self("name", "The file's name. An upload has its own.")
}

extension Event.Action {
    public static let videoAdded: Self = "report.video_added"
    public static let documentAdded: Self = "report.document_added"
    public static let documentErased: Self = "report.document_erased"
    public static let jobDocumentAdded: Self = "job.document_added"
    public static let jobDocumentErased: Self = "job.document_erased"
}

extension Problem.Code {
    public static let notAVideo: Self = "not_a_video"
    public static let videoTooLong: Self = "video_too_long"
    public static let videoTooLarge: Self = "video_too_large"
    public static let videoNotReady: Self = "video_not_ready"
    public static let notADocument: Self = "not_a_document"
}
