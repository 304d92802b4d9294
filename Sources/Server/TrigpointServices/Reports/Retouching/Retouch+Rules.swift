import Imaging
import TrigpointAPI
import TrigpointCommon

extension Retouch {
    static let maxBlackouts = 200

    /// Returns the validated retouch, without the parts that change nothing.
    func validated(as field: String) throws(Problem) -> Retouch {
        guard (0...3).contains(quarterTurns ?? 0) else { throw .invalid(field, "must have 0 to 3 quarter_turns") }
        guard look.map({ Look(rawValue: $0) != nil }) ?? true else {
            throw .invalid(field, "must have a look of \(Look.allCases.map(\.rawValue).joined(separator: ", "))")
        }
        guard blackouts?.count ?? 0 <= Self.maxBlackouts else {
            throw .invalid(field, "must have at most \(Self.maxBlackouts) blackouts")
        }
        guard crop?.isInsidePicture ?? true, blackouts?.allSatisfy(\.isInsidePicture) ?? true else {
            throw .invalid(field, "must have regions that lie inside the picture, in fractions from 0 to 1")
        }
        return Retouch(
            blackouts: blackouts == [] ? nil : blackouts, crop: crop,
            quarterTurns: quarterTurns == 0 ? nil : quarterTurns,
            look: look)
    }

    func imageEdit(to size: PictureSize) -> ImageEdit {
        let (longSide, quality) =
            switch size {
            case .thumbnail: (400, 82)
            case .card: (800, 68)
            case .preview: (2048, 85)
            }
        return imageEdit(longSide: longSide, quality: quality)
    }

    func imageEdit(longSide: Int, quality: Int) -> ImageEdit {
        ImageEdit(
            blackouts: (blackouts ?? []).map(\.inPicture), crop: crop?.inPicture, quarterTurns: quarterTurns ?? 0,
            look: look.flatMap(Look.init), longSide: longSide, quality: quality)
    }
}

extension Region {
    fileprivate var isInsidePicture: Bool {
        // Floating-point fractions that should add up to 1 may be slightly above it.
        x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= 1.001 && y + height <= 1.001
    }

    fileprivate var inPicture: ImageEdit.Region { .init(x: x, y: y, width: width, height: height) }
}

extension ProjectDetails {
    /// Whether photos may have colour filters. A project with findings allows none, because its photos are evidence.
    var allowsLooks: Bool { has(.looks) && !has(.findings) }
}
