/// Adds up the samples' durations, in the sample table and in any fragments. Boxes are as in ISO/IEC 14496-12.
func secondsOfMP4<Bytes: RandomAccessCollection<UInt8>>(_ whole: Bytes) throws(AudioRecording.Unreadable) -> Double
where Bytes.SubSequence == Bytes {
    var bytes = whole
    var (ticksPerSecond, ticks, hasSound) = (0.0, 0.0, false)
    var (trackDefault, fragmentDefault) = (0.0, 0.0)
    while bytes.count >= 8 {
        let (size, type) = (bytes.take(4).bigEndian, String(decoding: bytes.take(4), as: UTF8.self))
        let bodySize = size == 0 ? .max : size == 1 ? max(bytes.take(8).bigEndian, 16) - 16 : max(size, 8) - 8
        if ["moov", "trak", "mdia", "minf", "stbl", "mvex", "moof", "traf"].contains(type) { continue }
        var body = bytes.take(bodySize)
        let (version, flags) = (body.take(1).bigEndian, body.take(3).bigEndian)
        func number(after skipped: Int = 0) -> Double { Double(body.take(skipped + 4).suffix(4).bigEndian) }
        /// The total size of the optional parts whose flags are set.
        func room(_ parts: (flag: UInt64, size: Int)...) -> Int {
            parts.reduce(0) { $0 + (flags & $1.flag == 0 ? 0 : $1.size) }
        }

        switch type {
        case "mdhd": ticksPerSecond = number(after: version == 1 ? 16 : 8)
        case "stsd":
            let codec = String(decoding: body.dropFirst(8).prefix(4), as: UTF8.self)
            guard !hasSound, codec == "mp4a" || codec == "Opus" else { throw .otherCodec }
            hasSound = true
        case "stts":
            body = body.dropFirst(4)
            while body.count >= 8 { ticks += number() * number() }
        case "trex": trackDefault = number(after: 8)
        case "tfhd": fragmentDefault = flags & 0x8 == 0 ? trackDefault : number(after: 4 + room((0x1, 8), (0x2, 4)))
        case "trun" where flags & 0x100 == 0: ticks += number() * fragmentDefault
        case "trun":
            body = body.dropFirst(4 + room((0x1, 4), (0x4, 4)))
            while body.count >= 4 {
                ticks += number()
                body = body.dropFirst(room((0x200, 4), (0x400, 4), (0x800, 4)))
            }
        default: break
        }
    }
    return hasSound ? ticks / ticksPerSecond : 0
}
