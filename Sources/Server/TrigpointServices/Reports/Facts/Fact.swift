import TrigpointAPI
import TrigpointCommon

/// A labelled value about a report or a photo, with its source, for display.
package struct Fact {
    package struct Link {
        package let text: String
        package let url: String
        package var title: String?
        package var relation: String?

        package init(text: String, url: String, title: String? = nil, relation: String? = nil) {
            self.text = text
            self.url = url
            self.title = title
            self.relation = relation
        }
    }

    package let label: String
    package let value: String
    package let source: String?
    /// Links that a page shows in place of the plain value.
    package var links: [Link] = []

    package init?(_ label: String, _ value: String?, source: String? = nil) {
        guard let value, !value.isEmpty else { return nil }
        (self.label, self.value, self.source) = (label, value, source?.isEmpty == true ? nil : source)
    }

    /// Creates the "Taken" fact. It shows the time on the camera's clock, whatever zone the reader is in.
    package init?(taken: LocalTime?, offset: UTCOffset?, source: OffsetSource?, origin: Source? = nil) {
        let explanations: [OffsetSource?: String] = [
            .recorded: localized("recorded by the camera"), .gps: localized("worked out from satellite time"),
            .assumed: localized("assumed from the project's time zone on arrival"),
            .position: localized("assumed from the time zone where it was taken"),
        ]
        let explanation = explanations[source] ?? localized("source unknown")
        let notes = [origin?.readable, offset.map { "UTC\($0), \(explanation)" }]
        self.init(
            localized("Taken"), taken?.readable(source: source),
            source: notes.compactMap(\.self).joined(separator: "; "))
    }
}

extension Photo {
    package var fileFacts: [Fact?] {
        let format = video == nil ? mediaType?.split(separator: "/").last.map(String.init) : sentFile?.fileExtension
        let parts = [
            format?.uppercased(), video?.durationS.asMinutesAndSeconds ?? "\(width) × \(height)",
            (video?.byteCount ?? byteCount)?.asByteCount,
        ].compactMap(\.self).joined(separator: ", ")
        let file =
            video == nil
            ? Fact(localized("File"), parts)
            : Fact(localized("Video"), parts, source: localized("The still picture is from its first second"))
        return [file, Fact("SHA-256", sentSHA256)]
    }
}

extension Source {
    package var readable: String {
        switch self {
        case .imported: localized("from an imported file")
        case .exif: localized("from the photo's metadata")
        case .sidecar: localized("from a file beside the photo")
        case .fileName: localized("from the photo's file name")
        case .track: localized("from a track log, by the photo's time")
        case .manual: localized("set by hand")
        case .device: localized("from the phone")
        case .receiver: localized("from an external receiver")
        default: description
        }
    }
}

extension LocalTime {
    /// A photo's time for display, without the time of day if that is unknown.
    package func readable(source: OffsetSource?) -> String { source == .dateOnly ? date.readable : readable }

    /// A photo's time as RFC 3339 has it, as far as it is known.
    package func exported(at offset: UTCOffset?, source: OffsetSource?) -> String {
        source == .dateOnly ? date.description : description + (offset?.description ?? "")
    }
}
