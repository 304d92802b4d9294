import HTML
import TrigpointAPI

/// Something that is claimed about a report or a photo, with where the claim comes from.
struct Fact {
    let label: String
    let value: String
    let source: String?
    /// Shown instead of the plain value.
    var markup: HTML?

    init?(_ label: String, _ value: String?, source: String? = nil) {
        guard let value, !value.isEmpty else { return nil }
        (self.label, self.value, self.source) = (label, value, source?.isEmpty == true ? nil : source)
    }

    /// The time as the camera's clock showed it, whatever zone the reader is in.
    init?(taken: LocalTime?, offset: UTCOffset?, source: OffsetSource?) {
        let explanations: [OffsetSource?: String] = [
            .recorded: say("recorded by the camera"), .gps: say("worked out from satellite time"),
            .assumed: say("assumed from the project's time zone on arrival"),
        ]
        self.init(
            say("Taken"), taken?.readable,
            source: offset.map { "UTC\($0), \(explanations[source] ?? "source unknown")" })
    }
}

func factList(_ facts: [Fact?]) -> HTML {
    Tag.dl("facts") {
        for fact in facts.compactMap(\.self) {
            Tag.div {
                Tag.dt { fact.label }
                Tag.dd {
                    fact.markup ?? HTML(text: fact.value)
                    if let source = fact.source { Tag.small { source } }
                }
            }
        }
    }
}

extension Photo {
    var fileFacts: [Fact?] {
        let file = [
            mediaType?.split(separator: "/").last?.uppercased(), "\(width) × \(height)", byteCount?.asByteCount,
        ]
        return [Fact("File", file.compactMap(\.self).joined(separator: ", ")), Fact("SHA-256", sha256)]
    }
}

extension Source {
    var readable: String {
        switch self {
        case .imported: say("from an imported file")
        case .exif: say("from the photo's metadata")
        case .track: say("from a track log, by the photo's time")
        case .manual: say("set by hand")
        case .device: say("from the phone")
        case .receiver: say("from an external receiver")
        default: description
        }
    }
}
