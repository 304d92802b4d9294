/// A satellite that a receiver has recently listed.
public struct TrackedSatellite: Hashable, Sendable {
    public let constellation: Constellation
    /// The satellite's number within its constellation.
    public let number: Int
    public var direction: SkyDirection?
    /// Whether its signal is being received. Receivers also list those that they only expect.
    public var isHeard = false
    /// Whether it counts towards the fix.
    public var isUsed = false
}

/// Accumulates satellites from GSV and GSA sentences, each of which lists only a few on one frequency.
public struct SatelliteTracker: Sendable {
    private struct Entry {
        let constellation: Constellation
        let number: Int
        var direction: SkyDirection?
        var listedAt = 0
        var heardAt, usedAt: Int?
    }

    /// How long a satellite is remembered, in milliseconds. Some receivers list their satellites only with every fifth
    /// or tenth fix.
    private static let memory = 12_000

    private var entries: [Entry] = []
    /// The receiver's time of day.
    private var now: Int?

    public var all: [TrackedSatellite] {
        entries.map {
            TrackedSatellite(
                constellation: $0.constellation, number: $0.number, direction: $0.direction,
                isHeard: isRecent($0.heardAt) || isRecent($0.usedAt), isUsed: isRecent($0.usedAt))
        }
    }

    mutating func advance(to timeOfDay: Int) {
        now = timeOfDay
        entries = entries.filter { isRecent($0.listedAt) }
    }

    mutating func record(_ sentence: NMEASentence) {
        let now = now ?? 0
        if sentence.isKind("GSV") {
            for index in stride(from: 4, to: sentence.fieldCount - 3, by: 4) {
                update(sentence[index], of: Self.constellation(ofTalker: sentence.talker)) { entry in
                    if let elevation = sentence[index + 1].decimal, let azimuth = sentence[index + 2].decimal,
                        abs(elevation) <= 90, (0...360).contains(azimuth), elevation != 0 || azimuth != 0
                    {
                        entry.direction = SkyDirection(azimuth: azimuth, elevation: elevation)
                    }
                    if sentence[index + 3].decimal ?? 0 > 0 { entry.heardAt = now }
                }
            }
        } else if sentence.isKind("GSA") {
            let systems: [Constellation] = [.gps, .glonass, .galileo, .beidou]
            let stated = sentence[18].wholeNumber
            guard (1...systems.count).contains(stated ?? 1) else { return }
            let system = stated.map { systems[$0 - 1] } ?? Self.constellation(ofTalker: sentence.talker)
            for index in 3...14 { update(sentence[index], of: system) { $0.usedAt = now } }
        }
    }

    /// The constellation of a talker ID, or nil if it is unsupported. GP and GN give GPS, but can carry satellites of
    /// any system, which `identify` tells apart by number.
    private static func constellation(ofTalker talker: ArraySlice<UInt8>) -> Constellation? {
        if talker.equals("GA") { return .galileo }
        if talker.equals("GL") { return .glonass }
        if talker.equals("GB") || talker.equals("BD") { return .beidou }
        return ["GQ", "QZ", "GI"].contains { talker.equals($0) } ? nil : .gps
    }

    private mutating func update(_ field: ArraySlice<UInt8>, of system: Constellation?, _ change: (inout Entry) -> Void)
    {
        guard let system, let id = field.wholeNumber, let (constellation, number) = Self.identify(id, system) else {
            return
        }
        let index = entries.firstIndex { $0.constellation == constellation && $0.number == number } ?? entries.count
        if index == entries.count { entries.append(Entry(constellation: constellation, number: number)) }
        entries[index].listedAt = now ?? 0
        change(&entries[index])
    }

    private static func identify(_ id: Int, _ system: Constellation) -> (Constellation, Int)? {
        switch (system, id) {
        case (.gps, 1...32), (.glonass, 1...32), (.galileo, 1...36), (.beidou, 1...63): (system, id)
        case (.galileo, 101...136), (.beidou, 101...163): (system, id - 100)
        case (_, 65...96): (.glonass, id - 64)
        case (_, 301...336): (.galileo, id - 300)
        case (.beidou, 201...263), (_, 401...463): (.beidou, id % 100)
        default: nil
        }
    }

    private func isRecent(_ time: Int?) -> Bool {
        guard let time else { return false }
        let difference = abs((now ?? 0) - time)
        return min(difference, 86_400_000 - difference) <= Self.memory
    }
}
