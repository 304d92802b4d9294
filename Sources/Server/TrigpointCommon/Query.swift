import TrigpointAPI

extension [String: String] {
    package func value<Parsed>(of parameter: Parameter<Parsed>) throws(Problem) -> Parsed? {
        guard let text = self[parameter.name], !text.isEmpty else { return nil }
        guard let value = Parsed(text) else { throw .invalid(parameter.name, "must be \(Parsed.expectation)") }
        return value
    }
}
