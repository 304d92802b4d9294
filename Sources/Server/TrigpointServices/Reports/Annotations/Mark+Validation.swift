import TrigpointAPI
import TrigpointCommon

extension Mark {
    package static let kinds: [Kind] = [.arrow, .box, .text]
    package static let colours: [Colour] = [.red, .yellow, .blue, .white]

    /// Returns the validated mark, without the properties that its kind does not use.
    fileprivate func validated(as field: String) throws(Problem) -> Mark {
        guard Self.kinds.contains(kind) else { throw .invalid("\(field).kind", "must be arrow, box or text") }
        guard Self.colours.contains(colour) else {
            throw .invalid("\(field).colour", "must be red, yellow, blue or white")
        }
        var valid = Mark(kind, colour: colour, at: try at.validated(as: "\(field).at"))
        if kind == .text {
            valid.text = try (text ?? "").validLine("\(field).text", maxLength: Self.maxTextLength, required: true)
        } else {
            guard let to else { throw .invalid("\(field).to", .required) }
            valid.to = try to.validated(as: "\(field).to")
        }
        return valid
    }
}

extension [Mark] {
    func validated() throws -> [Mark] {
        guard count <= Annotations.maxMarks else {
            throw Problem.invalid("marks", .mustBe(upTo: Annotations.maxMarks))
        }
        return try enumerated().map { try $1.validated(as: "marks.\($0)") }
    }
}

extension PicturePoint {
    /// Also rejects NaN, which no range contains.
    fileprivate func validated(as field: String) throws(Problem) -> PicturePoint {
        guard (0...1).contains(x), (0...1).contains(y) else { throw .invalid(field, "must have x and y from 0 to 1") }
        return self
    }
}
