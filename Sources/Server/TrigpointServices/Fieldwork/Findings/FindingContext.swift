import TrigpointAPI
import TrigpointCommon

/// The data from which a photo's findings are computed.
struct FindingContext: Sendable {
    /// An earlier photo that looks the same.
    struct EarlierCopy: Sendable {
        let isSameFile: Bool
        var author: Person?
        let arrival: Timestamp
        let report: Report.ID
        let isInSameReport: Bool
    }

    let photo: Photo
    let capture: CaptureRecord
    let arrival: Timestamp
    let project: ProjectRecord
    let task: FieldTask?
    /// The name of the area that contains the photo's position. Nil if the photo has a task with a point or an area.
    let surroundingArea: String?
    /// The capture record of the same author's previous photo.
    let previous: CaptureRecord?
    let chain: CaptureChain
    /// Whether the photo has a likeness, and so was compared with similar photos as well as identical files.
    let wasCompared: Bool
    var earlierCopy: EarlierCopy?

    var findings: [Finding] {
        [signature, origin, place, direction, dates, clocks, travel, duplicateFinding].compactMap(\.self).map(qualified)
    }

    private var signature: Finding? {
        guard let signature = photo.signature else { return nil }
        let wording = SignatureNote(signature: signature, method: capture.method).wording
        let (outcome, summary): (Finding.Outcome, String) =
            switch signature.status {
            case .valid: (.good, localized("Signature valid"))
            case .invalid: (.bad, localized("Signature broken"))
            case .revoked: (.bad, localized("Device revoked"))
            case .unrecognised: (.doubtful, localized("Unknown signer"))
            case .checksummed: (.unknown, localized("Checksummed, not signed"))
            case .wrongChecksum: (.doubtful, localized("Wrong checksum"))
            default: (.unknown, localized("Not signed"))
            }
        let reason = signature.status == .unsigned ? wording.explanation : "\(wording.headline). \(wording.explanation)"
        return Finding(.signature, outcome, summary, reason)
    }

    private var origin: Finding {
        switch capture.method {
        case .taken? where photo.signature?.status != .valid:
            // Anyone can send such a record with no signature, so that must not look better than an upload.
            Finding(
                .origin, photo.signature?.status == .unsigned ? .doubtful : .unknown,
                localized("Said to be from the app"),
                localized("Its record says so, but no enrolled device vouches for that."))
        case .taken?:
            Finding(
                .origin, .good, localized("Taken in the app"),
                localized("Its record says that the app’s own shutter took it."))
        case .picked?:
            Finding(
                .origin, .doubtful, localized("Picked from files"),
                localized("Its place and time come from its metadata, which anyone can edit."))
        default:
            Finding(
                .origin, .doubtful, localized("Not from the app"),
                localized(
                    "It was uploaded as a file. Its place and time come from its metadata, which anyone can edit."))
        }
    }

    private var duplicateFinding: Finding {
        guard let earlierCopy else {
            return wasCompared
                ? Finding(
                    .duplicate, .good, localized("No copy found"),
                    localized("No earlier photo in this project looks the same."))
                : Finding(
                    .duplicate, .unknown, localized("Not compared"),
                    localized(
                        "No earlier file is identical, but the picture has too little detail to find a changed copy."))
        }
        let reason = describe(earlierCopy)
        var finding =
            earlierCopy.isSameFile
            ? Finding(.duplicate, .bad, localized("Sent before"), reason)
            : Finding(.duplicate, .doubtful, localized("Looks like an earlier photo"), reason)
        finding.reportID = earlierCopy.isInSameReport ? nil : earlierCopy.report
        return finding
    }

    private func describe(_ copy: EarlierCopy) -> String {
        if copy.isInSameReport {
            return copy.isSameFile
                ? localized("It is the very same file as another photo of this report.")
                : localized(
                    "It may be a resized, mirrored, turned or cropped copy of another photo of this report, or a second shot of the same view."
                )
        }
        let (author, time) = (copy.author?.name ?? localized("someone"), copy.arrival.readable(in: project))
        return copy.isSameFile
            ? localized("It is the very same file as a photo that \(author) sent on \(time).")
            : localized(
                "It may be a resized, mirrored, turned or cropped copy of a photo that \(author) sent on \(time), or a second shot of the same view."
            )
    }
}

extension Finding {
    init(_ check: Check, _ outcome: Outcome, _ summary: String, _ reason: String) {
        self.init(check: check, outcome: outcome, summary: summary, reason: reason)
    }
}

extension [Finding] {
    package var worstFirst: [Finding] {
        [Finding.Outcome.bad, .doubtful, .unknown, .good].flatMap { outcome in filter { $0.outcome == outcome } }
    }
}

extension Finding.Outcome {
    package var symbol: String { [Self.good: "✓", .doubtful: "?", .bad: "!"][self] ?? "–" }

    package var needsAttention: Bool { self == .bad || self == .doubtful }
}
