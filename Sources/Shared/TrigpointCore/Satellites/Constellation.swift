public enum Constellation: String, CaseIterable, Sendable {
    case gps, galileo, glonass, beidou

    public var name: String {
        switch self {
        case .gps: "GPS"
        case .galileo: "Galileo"
        case .glonass: "GLONASS"
        case .beidou: "BeiDou"
        }
    }
}
