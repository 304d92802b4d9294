// Conversions from `Message` that several bridges use.

#if canImport(TrigpointCore)
    import TrigpointCore
#endif

extension Coordinate {
    init?(_ message: Message) {
        self.init(latitude: message["latitude"].number ?? .nan, longitude: message["longitude"].number ?? .nan)
    }
}

extension Timestamp {
    init?(message: Message) { self.init(message.text ?? "") }
}
