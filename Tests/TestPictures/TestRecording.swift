import Foundation

/// Containers laid out as browsers record them, around packets that hold no real sound.
public enum TestRecording {
    /// With sizes left unknown and no duration in the header, as Chromium writes it.
    public static func webM(seconds: Int, codec: String = "A_OPUS") -> Data {
        func element(_ id: [UInt8], _ body: [UInt8]) -> [UInt8] { id + [0x80 | UInt8(body.count)] + body }
        let unknownSize: [UInt8] = [0x01] + Array(repeating: 0xFF, count: 7)
        var bytes = element([0x1A, 0x45, 0xDF, 0xA3], element([0x42, 0x82], Array("webm".utf8)))
        bytes += [0x18, 0x53, 0x80, 0x67] + unknownSize
        bytes += element([0x16, 0x54, 0xAE, 0x6B], element([0xAE], element([0x86], Array(codec.utf8))))
        for second in 0..<seconds {
            bytes += [0x1F, 0x43, 0xB6, 0x75] + unknownSize + element([0xE7], word(second * 1000))
            for time in [0, 500] { bytes += element([0xA3], [0x81] + word(time).suffix(2) + [0x80, 1, 2, 3]) }
        }
        return Data(bytes)
    }

    /// In fragments of a second, as Safari writes it, or with one sample table.
    public static func mp4(seconds: Int, isFragmented: Bool = true, codec: String = "mp4a") -> Data {
        func box(_ type: String, _ parts: [UInt8]...) -> [UInt8] {
            word(parts.joined().count + 8) + Array(type.utf8) + parts.joined()
        }
        func words(_ numbers: Int...) -> [UInt8] { numbers.flatMap(word) }
        let table = box(
            "stbl", box("stsd", words(0, 1), box(codec)),
            box("stts", isFragmented ? words(0, 0) : words(0, 1, seconds * 40, 1200)))
        let track = box("trak", box("mdia", box("mdhd", words(0, 0, 0, 48_000, 0, 0)), box("minf", table)))
        var bytes = box("ftyp", Array("iso5".utf8)) + box("moov", track, box("mvex", box("trex", words(0, 1, 1, 1200))))
        for second in 0..<(isFragmented ? seconds : 0) {
            let run = second % 2 == 0 ? words(0x1, 40, 0) : words(0x301, 2, 0, 20_000, 9, 28_000, 9)
            bytes += box("moof", box("traf", box("tfhd", words(0, 1)), box("trun", run))) + box("mdat", [1, 2, 3])
        }
        return Data(bytes)
    }

    private static func word(_ number: Int) -> [UInt8] { withUnsafeBytes(of: UInt32(number).bigEndian) { Array($0) } }
}
