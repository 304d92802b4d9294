extension CaptureRules: Codable {
    public init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        try self.init(
            accuracy: values.decode(Double.self, forKey: .accuracy),
            isStrict: values.decode(Bool.self, forKey: .isStrict),
            requiresStillness: values.decode(Bool.self, forKey: .requiresStillness),
            sampleCount: values.decode(Nullable<Int>.self, forKey: .sampleCount).wrappedValue,
            allowsManualPosition: values.decode(Bool.self, forKey: .allowsManualPosition))
    }

    public func encode(to encoder: any Encoder) throws {
        var values = encoder.container(keyedBy: CodingKeys.self)
        try values.encode(accuracy, forKey: .accuracy)
        try values.encode(isStrict, forKey: .isStrict)
        try values.encode(requiresStillness, forKey: .requiresStillness)
        try values.encode(sampleCount, forKey: .sampleCount)
        try values.encode(allowsManualPosition, forKey: .allowsManualPosition)
    }

    private enum CodingKeys: String, CodingKey {
        case accuracy = "accuracy_m"
        case isStrict = "is_strict"
        case requiresStillness = "requires_stillness"
        case sampleCount = "sample_count"
        case allowsManualPosition = "allows_manual_position"
    }
}
