import HTML
import Media
import TrigpointAPI

extension VideoFormat {
    /// What a file input accepts. The endings are for systems that know no type for a file.
    static var pickerTypes: [String] { allCases.map(\.mediaType) + fileExtensions.map { "." + $0 } }
}

extension Limits {
    /// What scripts need in order to refuse a video or a document before they send it.
    var attachmentAttributes: [Attribute] {
        [
            .data("max-video-seconds", String(maxVideoSeconds)), .data("max-video-bytes", String(maxVideoBytes)),
            .data("max-document-bytes", String(ReportDocument.maxBytes)),
            .data("max-documents", String(ReportDocument.maxCount)),
            .data("video-types", VideoFormat.pickerTypes.joined(separator: ",")),
        ]
    }
}
