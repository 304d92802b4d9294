import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Where the values of an imported column go.
package enum ColumnTarget: Hashable, Sendable, CustomStringConvertible {
    /// The built-in properties of a report. At most one column can fill each, apart from the photos.
    package enum Part: String, CaseIterable, Sendable {
        case id, latitude, longitude, position, title, description
        case createdAt = "created_at"
        case timeOfDay = "time_of_day"
        case status
        case cleanedAt = "cleaned_at"
        case photo, votes

        /// Its place in `allCases`. An array looks a part up many times faster than a dictionary, which hashes its
        /// name.
        var ordinal: Int {
            switch self {
            case .id: 0
            case .latitude: 1
            case .longitude: 2
            case .position: 3
            case .title: 4
            case .description: 5
            case .createdAt: 6
            case .timeOfDay: 7
            case .status: 8
            case .cleanedAt: 9
            case .photo: 10
            case .votes: 11
            }
        }

        /// The headings that mean this part whatever stands below them, as `headingKey`s. If a file has several, the
        /// first in this list wins. The digests of the first release's imports depend on these lists.
        var usualNames: [String] {
            switch self {
            case .id: ["id", "reference", "ref", "reportid", "servicerequestid"]
            case .latitude: ["latitude", "lat", "gpslatitude", "y"]
            case .longitude: ["longitude", "lon", "lng", "long", "gpslongitude", "x"]
            case .title: ["title", "subject"]
            case .description: ["description", "details", "detail"]
            case .createdAt:
                [
                    "createdat", "created", "reportedat", "reported", "requesteddatetime", "datetime", "timestamp",
                    "timeutc", "dateutc", "createdatutc", "datereported", "date", "time",
                ]
            case .status: ["status"]
            case .cleanedAt: ["cleanedat", "closedat", "resolvedat", "datecleaned", "dateclosed"]
            case .photo: ["photo", "photos", "image", "images", "picture", "file", "filename"]
            case .position, .timeOfDay, .votes: []
            }
        }
    }

    case part(Part)
    case field(String)
    case ignored

    init(_ text: String) throws(Problem) {
        if let part = Part(rawValue: text) ?? ["northing": .latitude, "easting": .longitude][text] {
            self = .part(part)
        } else if text.hasPrefix("field.") {
            self = .field(try String(text.dropFirst("field.".count)).validFieldKey("columns"))
        } else if text == "ignore" {
            self = .ignored
        } else {
            let parts = Part.allCases.map(\.rawValue).joined(separator: ", ")
            throw .invalid("columns", "must each go to \(parts), field.KEY or ignore, not to \(text.quoted)")
        }
    }

    package var description: String {
        switch self {
        case .part(let part): part.rawValue
        case .field(let key): "field.\(key)"
        case .ignored: "ignore"
        }
    }
}

extension String {
    /// The heading normalised for comparison. It is the same for `Created at`, `CREATED_AT` and `createdAt (UTC)`.
    var headingKey: String { prefix { $0 != "(" && $0 != "[" }.lowercased().filter { $0.isLetter || $0.isNumber } }

    /// The field key for this heading, or nil if it has no letter or digit.
    package var asFieldKey: String? {
        let words = lowercased().unicodeScalars.split { !$0.isPartOfWord }.map { String($0) }
        return String(words.joined(separator: "_").unicodeScalars.prefix(60)).nonEmpty
    }
}
