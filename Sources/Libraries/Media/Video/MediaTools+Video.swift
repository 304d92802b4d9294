import Foundation
import SystemSupport

extension MediaTools {
    private static let posterSide = 1920
    private static let copySides = (long: 1280, short: 720)

    /// Reads a video's facts, and checks that all of it is there. Nothing is decoded but its first frames.
    ///
    /// - Parameter maxSeconds: A longer file is read no further, but its length is still more than this.
    public func inspect(video path: String, _ format: VideoFormat, maxSeconds: Int = 1_000_000, in folder: String)
        async throws -> VideoInfo
    {
        func probe(_ name: String, _ arguments: [String]) async throws -> (output: File, log: String) {
            let output = "\(folder)/\(UUID()).\(name)"
            let all = format.inputArguments(for: path) + ["-read_intervals", "%+\(maxSeconds + 10)", "-o", output]
            let (isSuccess, log) = try await run(
                Run(program: "ffprobe", arguments: all + arguments, input: path, memory: 400_000_000), in: folder)
            guard isSuccess else { throw MediaError.damaged }
            return (try await onDiskThread { try File(reading: output) }, log)
        }
        let (json, log) = try await probe("json", ["-count_packets", "-of", "json", "-show_entries", Probe.entries])
        guard let found = try await Probe(json: onDiskThread { try json.read(upTo: 1_000_000) }) else {
            throw MediaError.damaged
        }
        let stated = found.format.duration.flatMap { Double($0) }
        // A recording that a killed app has left ends in mid-stream, but has no index that promises more.
        let promisesMore = format == .webm ? stated != nil : found.picture?.nbFrames != nil
        guard !promisesMore || !log.contains(/partial file|File ended prematurely/) else {
            throw MediaError.unreadable("it is cut short")
        }
        if let stated { return try VideoInfo(found, format: format, seconds: stated) }

        // Browsers write no length into a WebM recording.
        let times = try await probe(
            "csv", ["-select_streams", "V:0", "-of", "csv=p=0", "-show_entries", "packet=pts_time"])
        let last = try await onDiskThread {
            try times.output.read(upTo: 1000, at: max(times.output.size() - 1000, 0)).split(separator: 10).suffix(20)
                .compactMap { Double(String(decoding: $0.prefix { $0 != 44 }, as: UTF8.self)) }.max()
        }
        return try VideoInfo(found, format: format, seconds: max(last ?? 0, 0.001))
    }

    /// Writes an upright JPEG of a frame near the start, in ordinary colours, and returns its path.
    public func poster(of path: String, _ info: VideoInfo, in folder: String) async throws -> String {
        let output = "\(folder)/\(UUID()).jpg"
        // A camera's first frames are often dark. A picture that never changes may have no later one.
        for start in info.seconds >= 2 ? ["0.3", "0"] : ["0"] {
            let arguments =
                ["-nostdin", "-y"] + info.format.inputArguments(for: path, threads: 3) + [
                    "-map", "0:V:0", "-vf",
                    "trim=start=\(start)," + info.filters(fitting: (Self.posterSide, Self.posterSide), forJPEG: true),
                    "-frames:v", "1", "-q:v", "2", "-f", "mjpeg", output,
                ]
            _ = try await run(
                Run(program: "ffmpeg", arguments: arguments, input: path, memory: info.memory), in: folder)
            if try await size(of: output) > 0 { return output }
        }
        throw MediaError.damaged
    }

    /// Writes an MP4 that every browser plays, at 720p and with no metadata, and returns its path.
    ///
    /// It is always encoded again. A trimmed original still holds the frames back to a key frame, and repacking would
    /// pass those on.
    public func copy(of path: String, _ info: VideoInfo, in folder: String) async throws -> String {
        let output = "\(folder)/\(UUID()).mp4"
        let streams = ["-map", "0:V:0"] + (info.hasSound ? ["-map", "0:a:0"] : [])
        let arguments =
            ["-nostdin"] + info.format.inputArguments(for: path) + streams + [
                "-vf", info.filters(fitting: Self.copySides, forJPEG: false), "-fpsmax", "30", "-threads", "1",
                "-c:v", "libx264", "-preset", "veryfast", "-crf", "23", "-maxrate", "5M", "-bufsize", "10M",
                "-a53cc", "0", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
                "-color_range", "tv", "-c:a", "aac", "-ac", "2", "-ar", "48000", "-b:a", "128k",
                "-max_muxing_queue_size", "4096", "-t", String(info.seconds + 1), "-map_metadata", "-1",
                "-map_chapters", "-1", "-fflags", "+bitexact", "-movflags", "+faststart", "-f", "mp4", output,
            ]
        let work = Run(
            program: "ffmpeg", arguments: arguments, input: path, memory: info.memory + 100_000_000,
            timeout: .seconds(600 + 60 * Int(info.seconds)), maxOutputBytes: Int(info.seconds + 10) * 1_000_000,
            isLong: true)
        guard try await run(work, in: folder).isSuccess, try await size(of: output) > 0 else {
            throw MediaError.damaged
        }
        return output
    }
}

extension VideoInfo {
    /// What decoding needs. A decoder keeps up to 16 frames of 3 bytes a pixel.
    fileprivate var memory: Int { 150_000_000 + 50 * width * height }

    /// Returns the filters that shrink the picture, and bring its colours into the range that every screen shows.
    fileprivate func filters(fitting sides: (long: Int, short: Int), forJPEG: Bool) -> String {
        let scale = min(
            1, Double(sides.long) / Double(max(width, height)), Double(sides.short) / Double(min(width, height)))
        let size = [width, height].map { String(max(2, Int((Double($0) * scale / 2).rounded()) * 2)) }
        let resize = "scale=\(size.joined(separator: ":"))"
        // JPEG knows only the matrix of BT.601, over the full range.
        let (matrix, range, layout) = forJPEG ? ("bt470bg", "pc", "yuvj420p") : ("bt709", "tv", "yuv420p")
        // Players take an untagged picture to be BT.709 if it is high definition.
        let isStandardDefinition =
            picture.colorSpace.map(["smpte170m", "bt470bg"].contains) ?? (min(width, height) < 720)
        let given = picture.colorSpace == "bt2020nc" ? "bt2020nc" : isStandardDefinition ? "bt470bg" : "bt709"
        let wideGamut = picture.colorPrimaries.flatMap { ["bt2020", "smpte432"].contains($0) ? $0 : nil }
        guard picture.isHDR || wideGamut != nil else {
            return "\(resize):in_color_matrix=\(given == "bt2020nc" ? "bt2020" : given):out_color_matrix=\(matrix)"
                + ":out_range=\(range),setsar=1,format=\(layout)"
        }
        let transfer = picture.isHDR ? picture.colorTransfer ?? "" : "bt709"
        let steps = [
            resize, "setsar=1", "zscale=min=\(given):tin=\(transfer):pin=\(wideGamut ?? "bt2020"):t=linear:npl=100",
            "format=gbrpf32le", "zscale=p=bt709", picture.isHDR ? "tonemap=hable:desat=0" : "null",
            "zscale=t=bt709:m=\(matrix):r=\(range)", "format=\(layout)",
        ]
        return steps.joined(separator: ",")
    }
}
