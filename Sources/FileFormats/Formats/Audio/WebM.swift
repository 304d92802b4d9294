/// Element ids, as in RFC 9559.
private enum Element: UInt64 {
    case segment = 0x1853_8067
    case info = 0x1549_A966
    case tracks = 0x1654_AE6B
    case cluster = 0x1F43_B675
    case trackEntry = 0xAE
    case blockGroup = 0xA0
    case timestampScale = 0x2A_D7B1
    case codec = 0x86
    case clusterTimestamp = 0xE7
    case simpleBlock = 0xA3
    case block = 0xA1
}

/// The duration of a WebM recording. It ignores the sizes of containers, which a live recording leaves unknown.
func secondsOfWebM<Bytes: RandomAccessCollection<UInt8>>(_ whole: Bytes) throws(AudioRecording.Unreadable) -> Double
where Bytes.SubSequence == Bytes {
    var bytes = whole
    var (nanosecondsPerTick, clusterTime, hasOpus) = (1e6, 0.0, false)
    var (first, last, blockCount) = (Double.infinity, 0.0, 0.0)
    while let id = bytes.takeVariableInteger(), let size = bytes.takeVariableInteger() {
        let element = Element(rawValue: id.withMarker)
        if [.segment, .info, .tracks, .trackEntry, .cluster, .blockGroup].contains(element) { continue }
        var body = bytes.take(size.value)
        switch element {
        case .timestampScale: nanosecondsPerTick = Double(body.bigEndian)
        case .clusterTimestamp: clusterTime = Double(body.bigEndian)
        case .codec:
            guard !hasOpus, body.starts(with: "A_OPUS".utf8) else { throw .otherCodec }
            hasOpus = true
        case .simpleBlock, .block:
            guard body.takeVariableInteger() != nil, body.count > 2 else { continue }
            let time = clusterTime + Double(Int16(truncatingIfNeeded: body.take(2).bigEndian))
            (first, last, blockCount) = (min(first, time), max(last, time), blockCount + 1)
        default: break
        }
    }
    guard hasOpus, blockCount > 1 else { return 0 }
    // The last block is taken to be as long as the others.
    return (last - first) * blockCount / (blockCount - 1) * nanosecondsPerTick / 1e9
}

extension RandomAccessCollection<UInt8> where SubSequence == Self {
    /// Reads an EBML variable-length integer. The first byte's leading zeros count the further bytes, and the 1 after
    /// them is the marker.
    fileprivate mutating func takeVariableInteger() -> (value: UInt64, withMarker: UInt64)? {
        guard let first, first != 0 else { return nil }
        let length = first.leadingZeroBitCount + 1
        let withMarker = take(length).bigEndian
        return (withMarker & (1 << (7 * length) - 1), withMarker)
    }
}
