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
            case .valid: (.good, "Signature valid")
            case .invalid: (.bad, "Signature broken")
            case .revoked: (.bad, "Device revoked")
            case .unrecognised: (.doubtful, "Unknown signer")
            case .checksummed: (.unknown, "Checksummed, not signed")
            case .wrongChecksum: (.doubtful, "Wrong checksum")
            default: (.unknown, "Not signed")
            }
        let reason = signature.status == .unsigned ? wording.explanation : "\(wording.headline). \(wording.explanation)"
        return Finding(.signature, outcome, summary, reason)
    }

    private var origin: Finding {
        switch capture.method {
        case .taken? where photo.signature?.status != .valid:
            Finding(
                .origin, .unknown, "Said to be from the app",
                "Its record says so, but no enrolled device vouches for that.")
        case .taken?: Finding(.origin, .good, "Taken in the app", "Its record says that the app’s own shutter took it.")
        case .picked?:
            Finding(
                .origin, .doubtful, "Picked from files",
                "Its place and time come from its metadata, which anyone can edit.")
        default:
            Finding(
                .origin, .doubtful, "Not from the app",
                "It was uploaded as a file. Its place and time come from its metadata, which anyone can edit.")
        }
    }

    private var duplicateFinding: Finding {
        guard let earlierCopy else {
            return wasCompared
                ? Finding(.duplicate, .good, "Not sent before", "No earlier photo in this project looks the same.")
                : Finding(
                    .duplicate, .unknown, "Not compared",
                    "No earlier file is identical, but the picture has too little detail to find a changed copy.")
        }
        let other =
            earlierCopy.isInSameReport
            ? "another photo of this report"
            : "a photo that \(earlierCopy.author?.name ?? "someone") sent on \(earlierCopy.arrival.readable(in: project))"
        var finding =
            earlierCopy.isSameFile
            ? Finding(.duplicate, .bad, "Sent before", "It is the very same file as \(other).")
            : Finding(
                .duplicate, .doubtful, "Looks like an earlier photo",
                "It may be a resized, mirrored, turned or cropped copy of \(other), or a second shot of the same view.")
        finding.reportID = earlierCopy.isInSameReport ? nil : earlierCopy.report
        return finding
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
