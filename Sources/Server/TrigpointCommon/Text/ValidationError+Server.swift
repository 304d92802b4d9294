import TrigpointAPI

/// The validation errors with a reason that only the server finds.
extension ValidationError {
    package static let notAUserName = Self(
        "must start with a letter or digit, and hold only those and . _ -", because: "not_a_user_name")
    package static let notANickname = Self("must hold only letters and digits", because: "not_a_nickname")
    package static let notAnAddress = Self("must be an address such as name@example.org", because: "not_an_address")

    package static func notAnAddress(inList text: String) -> Self {
        Self("must hold addresses such as name@example.org, not \(text.quoted)", because: "not_an_address")
    }

    package static func tooShort(least: Int) -> Self {
        Self("must have at least \(least) characters", because: "too_short", ["least": String(least)])
    }

    package static func wrongLength(_ lengths: ClosedRange<Int>) -> Self {
        let (least, most) = (String(lengths.lowerBound), String(lengths.upperBound))
        return Self(
            "must have from \(least) to \(most) characters", because: "wrong_length", ["least": least, "most": most])
    }

    package static func mustBe(from least: Int? = nil, upTo most: Int? = nil) -> Self {
        outOfRange(least: least.map { String($0) }, most: most.map { String($0) })
    }
}
