/// How many reports match, as far as they were counted.
enum Tally: Equatable {
    case exactly(Int)
    case moreThan(Int)

    static let zero = exactly(0)

    var readable: String {
        switch self {
        case .exactly(let count): count.counting("report")
        case .moreThan(let count): say("More than \(count.counting("report"))")
        }
    }
}
