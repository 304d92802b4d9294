// Core's NMEA reader and orbits, for the field app.

#if canImport(TrigpointCore)
    import TrigpointCore
#endif

// A WebAssembly instance has one thread.
nonisolated(unsafe) private var reader = NMEAReader(isLive: true)
nonisolated(unsafe) private var elementSets: [ElementSet] = []

/// Parses NMEA data. Takes the next `bytes` of a receiver and the time `now`, or `restarts` for a new connection.
/// Answers with the `fixes` that they complete, the count of `sentences`, and how many satellites are `heard`, if
/// known.
@_expose(wasm, "receiver_read") @_cdecl("receiver_read")
public func readReceiver() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        if request["restarts"].isTrue { reader = NMEAReader(isLive: true) }
        let now = Timestamp(message: request["now"]) ?? Timestamp(milliseconds: 0)
        let bytes = request["bytes"].items.compactMap { $0.number.flatMap { UInt8(exactly: $0) } }
        let fixes = reader.read(bytes).map { fix in
            Message.object([
                ("latitude", .number(fix.position.latitude)), ("longitude", .number(fix.position.longitude)),
                ("accuracy", .number(fix.accuracy)), ("altitude", Message(number: fix.altitude)),
                ("time", .number(Double(fix.time(near: now).milliseconds))),
                ("quality", fix.quality.map { .text($0.rawValue) } ?? .null),
                ("satellites_used", Message(number: fix.satellitesUsed.map { Double($0) })),
                ("hdop", Message(number: fix.hdop)),
            ])
        }
        let satellites = reader.satellites.all
        let heard = Constellation.allCases.map { system -> (key: String, value: Message) in
            (system.rawValue, Message.number(Double(satellites.count { $0.constellation == system && $0.isHeard })))
        }
        return .object([
            ("fixes", .list(fixes)), ("sentences", .number(Double(reader.sentenceCount))),
            ("heard", satellites.isEmpty ? .null : .object(heard)),
        ])
    }
}

/// Lists the satellites in the sky. Takes a position, the `time`, whether the receiver `is_connected` and, unless they
/// are as before, the `elements`. Answers with the `satellites` and the elements' `age` in days.
@_expose(wasm, "sky") @_cdecl("sky")
public func describeSky() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        if let text = request["elements"].text { elementSets = (try? ElementSet.all(in: Array(text.utf8))) ?? [] }
        guard let observer = Coordinate(request), let time = Timestamp(message: request["time"]) else { return .null }
        let sky = Sky(
            elementSets, from: observer, at: time, heard: request["is_connected"].isTrue ? reader.satellites.all : [])
        let satellites = sky.satellites.map { satellite in
            Message.object([
                ("name", .text(satellite.name)),
                ("constellation", satellite.constellation.map { .text($0.rawValue) } ?? .null),
                ("azimuth", .number(satellite.direction.azimuth)),
                ("elevation", .number(satellite.direction.elevation)),
                ("is_heard", .flag(satellite.isHeard)),
            ])
        }
        return .object([("satellites", .list(satellites)), ("age", Message(number: sky.elementAge))])
    }
}

extension Message {
    fileprivate init(number: Double?) { self = number.map { .number($0) } ?? .null }
}
