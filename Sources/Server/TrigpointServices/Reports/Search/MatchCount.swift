import TrigpointCommon

/// The number of matching reports, or a lower bound if counting stopped early.
package enum MatchCount: Equatable {
    case exactly(Int)
    case moreThan(Int)

    package static let zero = exactly(0)

    package var readable: String {
        switch self {
        case .exactly(let count): count.counting("report")
        case .moreThan(let count): localized("More than \(count.counting("report"))")
        }
    }
}
