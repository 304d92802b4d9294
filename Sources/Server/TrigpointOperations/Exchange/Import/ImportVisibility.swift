import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Predicts who will be able to see each imported column, following the rules of `PublicView`.
struct ImportVisibility: Sendable {
    let access: ProjectAccess
    let awaitsRelease: Bool

    init(_ options: ImportOptions, in access: ProjectAccess) {
        (self.access, awaitsRelease) = (access, access.project.has(.holdForRelease) && options.publish != true)
    }

    func visibility(of target: ColumnTarget, headed heading: String) -> ImportColumn.Visibility? {
        switch target {
        case .ignored: nil
        case .field(let key): visibility(ofField: key)
        // The file's own id is stored as a field.
        case .part(.id): visibility(ofField: heading.asFieldKey ?? target.description)
        case .part(.title), .part(.description), .part(.photo): visibility(isInOutline: false)
        case .part: visibility(isInOutline: true)
        }
    }

    private func visibility(ofField key: String) -> ImportColumn.Visibility {
        access.isPrivate(field: key) ? .reviewers : visibility(isInOutline: access.publicFields.kinds[key] != nil)
    }

    private func visibility(isInOutline: Bool) -> ImportColumn.Visibility {
        guard access.project.isPublic else { return .members }
        return awaitsRelease && !isInOutline ? .afterRelease : .everyone
    }
}
