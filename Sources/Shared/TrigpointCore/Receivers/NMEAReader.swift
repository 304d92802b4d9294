/// Reads NMEA 0183 as it arrives: fixes from GGA, RMC and GST, and satellites from GSA and GSV, of any talker.
///
/// Whatever is no sentence with a good checksum is skipped. Its memory does not grow with the input.
public struct NMEAReader {
    public private(set) var sentenceCount = 0
    public private(set) var satellites = SatelliteTracker()

    private let isLive: Bool
    private var framer = NMEAFramer()
    private var epoch: NMEAEpoch?
    private var wasDelivered = false
    private var usualSentenceCount = Int.max

    /// Creates a reader.
    ///
    /// - Parameter isLive: Gives a fix once its moment has as many sentences as the one before, instead of a second
    ///   later, when the next moment begins.
    public init(isLive: Bool = false) { self.isLive = isLive }

    /// Reads the next bytes, and returns the fixes that they complete.
    public mutating func read(_ bytes: some Sequence<UInt8>) -> [ReceiverFix] {
        var fixes: [ReceiverFix] = []
        for byte in bytes {
            guard let sentence = framer.consume(byte) else { continue }
            sentenceCount &+= 1
            satellites.record(sentence)
            guard ["RMC", "GGA", "GST"].contains(where: { sentence.isKind($0) }) else { continue }
            if let time = sentence.timeOfDay { fixes += take(sentence, at: time) }
        }
        return fixes
    }

    /// Returns the last fix, at the end of a log.
    public mutating func finish() -> [ReceiverFix] {
        defer { wasDelivered = true }
        return wasDelivered ? [] : epoch?.fix.map { [$0] } ?? []
    }

    private mutating func take(_ sentence: NMEASentence, at time: Int) -> [ReceiverFix] {
        var fixes: [ReceiverFix] = []
        if time != epoch?.timeOfDay {
            fixes = finish()
            usualSentenceCount = epoch?.sentenceCount ?? .max
            (epoch, wasDelivered) = (NMEAEpoch(timeOfDay: time), false)
            satellites.advance(to: time)
        }
        if sentence.isKind("RMC"), epoch?.rmc?[2].equals("A") != true { epoch?.rmc = sentence }
        if sentence.isKind("GGA") { epoch?.gga = sentence }
        if sentence.isKind("GST") { epoch?.gst = sentence }
        if isLive, epoch?.sentenceCount ?? 0 >= usualSentenceCount, epoch?.fix != nil { fixes += finish() }
        return fixes
    }
}
